import { get } from "../net/api.js";
import { complain } from "../ui/dialog.js";
import { h, put } from "../ui/dom.js";

const PAGE = 25;

/**
 * A list that grows by a page at a click, or null if the server has no `key` to list.
 * `onPage` hears the query of each page that has come.
 */
export async function paged(path, key, draw, onPage = null) {
  const items = [];
  const list = h("div");
  const more = h("button.button", { onclick: () => load().catch(complain) }, "Show older");
  let next = null;
  let loading = false;
  async function load() {
    if (loading) return;
    loading = true;
    const query = `limit=${PAGE}${next ? `&before=${next}` : ""}`;
    const page = await get(`${path}?${query}`).finally(() => (loading = false));
    items.push(...page[key]);
    next = page.next;
    more.hidden = !next;
    put(list, draw(items));
    if (items.length) onPage?.(query);
  }
  await load();
  return items.length ? [list, more] : null;
}

export const download = (path, text, name = "") =>
  h("a.button", { href: `/api${path}`, download: name }, text);
