import { get, post } from "../net/api.js";
import { socket } from "../net/socket.js";
import { complain, openDialog, toast } from "../ui/dialog.js";
import { h, put } from "../ui/dom.js";
import { field, form, select } from "../ui/forms.js";

const KEPT_LINES = 100;

/** `names` are those who can be accused. */
export function openReport(table, names) {
  async function send(data) {
    await post(`/tables/${table}/reports`, {
      reason: data.get("reason"),
      accused: data.get("accused") || null,
    });
    dialog.close();
    toast("your report is with the operator", "news");
  }
  const dialog = openDialog(
    "Report to the operator",
    h(
      "p.quiet",
      null,
      "The operator sees your report with the table's chat, and can void a round in which cards were discussed.",
    ),
    form(
      "Send report",
      send,
      select("About", "accused", [["", "The table"], ...names.map((name) => [name, name])]),
      field("What happened?", "reason", { required: true, maxlength: 500 }),
    ),
  );
}

export class Chat {
  #messages = new Map();
  #names = [];
  #log = h(".chat-log", { role: "log", "aria-label": "Chat messages", tabindex: 0 });
  #input = h("input", { "aria-label": "Chat message", maxlength: 200, autocomplete: "off" });
  #send = h("button.button", null, "Send");

  constructor(table, onHeard, signal) {
    this.table = table;
    this.node = h(
      "section.chat",
      { "aria-label": "Chat" },
      h(
        "h2",
        null,
        "Chat",
        h("button.link", { onclick: () => openReport(table, this.#names) }, "Report"),
      ),
      this.#log,
      h("form", { onsubmit: (event) => this.#say(event) }, this.#input, this.#send),
    );
    const load = () =>
      get(`/tables/${table}/chat`).then(({ messages }) => this.#add(messages), complain);
    socket.on("hello", load, signal);
    socket.on(
      "chat",
      ({ message }) => message.table === table && (this.#add([message]), onHeard()),
      signal,
    );
    load();
  }

  draw({ chat_open: open, view }) {
    this.#names = view.seats.filter(({ seat }) => seat !== view.you?.seat).map(({ name }) => name);
    // Read-only rather than disabled: a half-typed line must not turn into table keys.
    this.#input.readOnly = this.#send.disabled = !open || !view.you;
    this.#input.placeholder = !view.you
      ? "Sit down to chat"
      : open
        ? "Say something"
        : "Closed during a hand";
  }

  #add(messages) {
    for (const { id, name, text } of messages.filter(
      (message) => !this.#messages.has(message.id),
    )) {
      this.#messages.set(id, h("p", null, h("bdi.speaker", null, name), " ", h("bdi", null, text)));
      this.#log.append(this.#messages.get(id));
    }
    if (this.#log.children.length > 2 * KEPT_LINES)
      put(this.#log, [...this.#log.children].slice(-KEPT_LINES));
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  async #say(event) {
    event.preventDefault();
    const text = this.#input.value.trim();
    if (!text) return;
    this.#input.value = "";
    try {
      this.#add([await post(`/tables/${this.table}/chat`, { text })]);
    } catch (error) {
      this.#input.value ||= text;
      complain(error);
    }
  }
}
