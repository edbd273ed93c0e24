import { get } from "../net/api.js";
import { complain } from "../ui/dialog.js";
import { h, put } from "../ui/dom.js";

const PAGE = 25;

/** A list that grows by a page at a click, or null if the server has no `key` to list. */
export async function paged(path, key, draw) {
  const items = [];
  const list = h("div");
  const more = h("button.button", { onclick: () => load().catch(complain) }, "Show older");
  let next = null;
  let loading = false;
  async function load() {
    if (loading) return;
    loading = true;
    const page = await get(`${path}?limit=${PAGE}${next ? `&before=${next}` : ""}`).finally(
      () => (loading = false),
    );
    items.push(...page[key]);
    next = page.next;
    more.hidden = !next;
    put(list, draw(items));
  }
  await load();
  return items.length ? [list, more] : null;
}

export const download = (path, text, name = "") =>
  h("a.button", { href: `/api${path}`, download: name }, text);
