import { api, get, post } from "../net/api.js";
import { session } from "../net/session.js";
import { complain, confirmed, openDialog } from "../ui/dialog.js";
import { h, put } from "../ui/dom.js";
import { money } from "../ui/format.js";
import { field, form, select } from "../ui/forms.js";

const WAYS = {
  sessions: { tab: "Sign in", verb: "Sign in", password: "current-password" },
  accounts: { tab: "New account", verb: "Create account", password: "new-password" },
  guests: { tab: "Guest", verb: "Enter as a guest" },
};

function become(player) {
  session.adopt(player);
  dispatchEvent(new Event("account"));
}

function entryForm(way, currencies) {
  const { verb, password } = WAYS[way];
  async function send(data) {
    const given = [...data].filter(([, value]) => value !== "");
    become((await post(`/${way}`, Object.fromEntries(given))).player);
  }
  return form(
    verb,
    send,
    field(password ? "Name" : "Name (optional)", "name", {
      required: Boolean(password),
      maxlength: 24,
      autocomplete: "username",
    }),
    password &&
      field("Password", "password", {
        type: "password",
        required: true,
        minlength: 8,
        maxlength: 128,
        autocomplete: password,
      }),
    way !== "sessions" &&
      !session.player &&
      select(
        "Currency",
        "currency",
        currencies.map((code) => [code, code]),
      ),
  );
}

export async function openSignIn(first = "sessions") {
  const { currencies } = await get("/games").catch(() => ({ currencies: [] }));
  const body = h("div", null, entryForm(first, currencies));
  const tab = (way) => {
    const onchange = () => put(body, entryForm(way, currencies));
    return h(
      "label",
      null,
      h("input", { type: "radio", name: "way", checked: way === first, onchange }),
      WAYS[way].tab,
    );
  };
  const ways = Object.keys(WAYS).filter((way) => way !== "guests" || !session.player);
  openDialog(
    "Welcome",
    h("div", null, h(".segments", { role: "radiogroup", "aria-label": "Way in" }, ways.map(tab))),
    body,
  );
}

async function signOut() {
  const warning = "A guest cannot sign in again, so this balance and history will be out of reach.";
  if (session.player.role === "guest" && !(await confirmed("Sign out?", warning, "Sign out")))
    return;
  await api("DELETE", "/sessions/current");
  become(null);
}

export function openAccount() {
  const { name, role, balance_cents: balance, currency, can_refill: low } = session.player;
  const button = (text, action, kind = "") =>
    h(`button.button${kind}`, { onclick: () => action().catch(complain) }, text);
  openDialog(
    name,
    h("p", null, `Your balance is ${money(balance, currency)} in play money.`),
    role === "guest" &&
      h(
        "p.quiet",
        null,
        "You are a guest. An account keeps this balance and history, on any device.",
      ),
    h(
      ".row",
      null,
      low && button("Refill my balance", async () => become(await post("/me/refill")), ".gold"),
      role === "guest" && button("Create an account", () => openSignIn("accounts"), ".gold"),
      button("Sign out", signOut),
    ),
  );
}
