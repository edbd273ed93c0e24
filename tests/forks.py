"""Starts processes quickly, by forking them from one that has done the imports."""

import multiprocessing

# A process has one fork server, so all who use it must share one list.
_preloaded = ["pytest"]


def forking_context(*modules):
    _preloaded.extend(modules)
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_preloaded)
    return context
