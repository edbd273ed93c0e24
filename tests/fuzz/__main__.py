"""Runs one harness under atheris: ``python -m tests.fuzz NAME FOLDER [libFuzzer's options]``.

A harness gives `seeds()`, `WORDS` for libFuzzer's dictionary, and `check(data)`, which says whether
the input was accepted and raises on a fault. It may give `mutate(data, donor, random)` as well.
"""

import os
import sys
from importlib import import_module, machinery, util
from pathlib import Path
from random import Random
from time import process_time

import atheris

SLOWEST_SECONDS = 5
"""Of processor time for one input, with the instrumentation."""


def use_extension(path):
    """Puts a build that reports its coverage in place of the installed one."""
    name = "housepoker._core"
    spec = util.spec_from_loader(name, machinery.ExtensionFileLoader(name, path))
    sys.modules[name] = util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules[name])


def main(name, folder, *options):
    if extension := os.environ.get("FUZZ_EXTENSION"):
        use_extension(extension)
    with atheris.instrument_imports(include=["housepoker", "tomllib"]):
        harness = import_module(f"tests.fuzz.{name}")
        seeds = harness.seeds()
        for seed in seeds:
            harness.check(seed)

    corpus, words = Path(folder, "corpus"), Path(folder, "words.dict")
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode()) for word in harness.WORDS)
    words.write_text("".join(f'"{word}"\n' for word in escaped))

    def check(data):
        started = process_time()
        harness.check(data)
        assert process_time() - started < SLOWEST_SECONDS, "this input takes too long"

    def mutate(data, max_size, seed):
        random = Random(seed)
        by_structure = random.random() < 0.6
        # Most of the corpus is refused early on, so start again from a seed now and then.
        base = random.choice([data, data, random.choice(seeds)])
        changed = by_structure and harness.mutate(base, random.choice(seeds), random)
        return (changed or atheris.Mutate(data, max_size))[:max_size]

    settings = [f"-dict={words}", f"-artifact_prefix={folder}/", "-max_len=16384", "-timeout=60"]
    mutator = {"custom_mutator": mutate} if hasattr(harness, "mutate") else {}
    atheris.Setup([name, *settings, *options, str(corpus)], check, **mutator)
    atheris.Fuzz()


main(*sys.argv[1:])
