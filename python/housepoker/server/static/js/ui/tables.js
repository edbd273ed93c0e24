import { h } from "./dom.js";

/** A table of text or nodes. A heading that starts with ">" heads a column of figures. */
export function dataTable(caption, headings, rows) {
  const figures = (column) => headings[column].startsWith(">") && "figure";
  const label = (column) => headings[column].replace(">", "");
  const head = headings.map((_, column) =>
    h("th", { scope: "col", class: figures(column) }, label(column)),
  );
  const cell = (content, column) =>
    h("td", { class: figures(column), "data-label": label(column) }, content);
  return h(
    "table.data",
    null,
    caption && h("caption", null, caption),
    h("thead", null, h("tr", null, head)),
    h(
      "tbody",
      null,
      rows.map((row) => h("tr", null, row.map(cell))),
    ),
  );
}

export function ruleSections(sections) {
  return sections.map(({ title, sentences, tables }) =>
    h(
      "section.prose",
      null,
      h("h3", null, title),
      h("p", null, sentences.join(" ")),
      tables.map((table) => dataTable(table.title, table.headings, table.rows)),
    ),
  );
}
