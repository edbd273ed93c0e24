import { api, get, post } from "../net/api.js";
import { session } from "../net/session.js";
import { socket } from "../net/socket.js";
import { cloth } from "../ui/cloth.js";
import { complain, confirmed, speak, toast } from "../ui/dialog.js";
import { h, put } from "../ui/dom.js";
import { sum, tone } from "../ui/format.js";
import { still } from "../ui/motion.js";
import { openOptions, options } from "../ui/options.js";
import { play } from "../ui/sound.js";
import { Chat } from "./chat.js";
import { Coach } from "./coach.js";
import { choiceOf, handInPlay } from "./commands.js";
import { Dock } from "./dock.js";
import { Felt, roundOnShow } from "./felt.js";
import { openHelp } from "./help.js";
import { listenForKeys } from "./keys.js";
import { actionFor, chipAction, isReady, settingChoice } from "./moves.js";
import { Picker } from "./picker.js";
import { Sender } from "./sender.js";
import { shower } from "./shower.js";
import { Sitting } from "./sitting.js";
import { Surround } from "./surround.js";
import { Timer } from "./timer.js";
import { caption, ownHands, ownNet, spoken } from "./words.js";

/** A win of this many times the money at risk is celebrated. */
const BIG_WIN = 2;

class TablePage {
  #caption = h(".caption");
  /** The view whose results the player has been told; the cards may be a step ahead of it. */
  #told = null;
  #heard = [];
  #setting = null;
  #box = null;
  #restsAt = 0;
  #wake = 0;

  constructor(state, signal) {
    this.state = state;
    const run = (command) => this.run(command).catch(complain);
    const draw = () => this.draw();
    this.picker = new Picker(() => this.#picked());
    this.sender = new Sender(() => this.state, draw);
    this.timer = new Timer(signal);
    this.dock = new Dock(run);
    this.coach = new Coach(state.id, state.game, session.player, draw);
    this.chat =
      state.view.seat_count > 1
        ? new Chat(state.id, () => this.surround.markUnread(), signal)
        : null;
    this.sitting = new Sitting(state.id, session.player.currency);
    this.surround = new Surround(run, this.coach.node, this.sitting.node, this.chat?.node);
    this.felt = new Felt(
      this.picker,
      (wager, box) => this.#bet(wager, box),
      this.#caption,
      this.timer.node,
      this.surround.requests,
    );
    this.node = h(
      ".table-page",
      { "data-cloth": cloth(state.view.family, state.view.seat_count) },
      this.surround.bar,
      this.felt.node,
      this.dock.tray,
      this.dock.actions,
      this.surround.panel,
    );
    this.felt.node.addEventListener("pointerdown", () => this.surround.dismiss());

    const mine = ({ table }) => table?.id === state.id && this.receive(table);
    socket.on("table", mine, signal);
    socket.on("done", mine, signal);
    socket.on("meter", ({ meter }) => this.#meterChanged(meter), signal);
    socket.on("error", ({ id, error }) => id === null && toast(error.message), signal);
    session.addEventListener("change", () => this.#balanceChanged(), { signal });
    addEventListener("options", draw, { signal });
    listenForKeys(
      () => this.state.view,
      { run, pick: (place) => this.#digit(place), dismiss: () => this.surround.dismiss() },
      signal,
    );
    signal.addEventListener("abort", () => clearTimeout(this.#wake));
    socket.watch(state.id);
    this.receive(state);
  }

  get #moving() {
    return !still() && performance.now() < this.#restsAt;
  }

  receive(state) {
    const [before, { view }] = [this.state.view, state];
    if (view.version < before.version) return;
    this.state = state;
    const hand = handInPlay(view);
    const previous = handInPlay(before);
    if (JSON.stringify(hand) !== JSON.stringify(previous)) {
      this.#setting = null;
      this.coach.clear();
    }
    this.picker.offer(
      hand?.held.cards ?? [],
      choiceOf(view, "set_hand") ? 2 : choiceOf(view, "exchange") ? 1 : 0,
    );
    this.timer.set(state);
    this.chat?.draw(state);
    this.draw();
  }

  /** The cards move first; results, balance and buttons follow when they have come to rest. */
  draw() {
    const { view } = this.state;
    const round = roundOnShow(view);
    const over = Boolean(round) && round.status !== "in_play";
    const toldRound = this.#told?.round?.number === round?.number ? this.#told?.round : null;
    const drawFelt = (paid, own, dealer) =>
      this.felt.draw(view, {
        paid,
        moving: this.node.isConnected,
        naming: { own, dealer, setting: this.#setting },
      });

    const known = over && toldRound?.status === round.status;
    const wait = drawFelt(known, Boolean(toldRound), known || (!over && Boolean(toldRound)));
    this.#restsAt = Math.max(this.#restsAt, performance.now() + wait);
    clearTimeout(this.#wake);
    const moving = this.#moving;
    if (moving) {
      this.#wake = setTimeout(() => this.draw(), this.#restsAt - performance.now() + 5);
      put(this.#caption);
    } else {
      if (this.#told !== view) {
        drawFelt(over, true, true);
        this.#tell(view);
      }
      this.#drawCaption(view, round);
    }
    const free = !moving && !this.sender.committed;
    const ready = (command) => free && isReady(view, command, this.picker.chosen);
    this.dock.draw(this.#told, { ready, advised: options.coach ? this.coach.advised : null });
    this.node.ariaBusy = String(moving || this.sender.pending);
    this.node.dataset.phase = view.phase;
  }

  #tell(view) {
    const before = this.#told;
    const { round, you } = view;
    this.#told = view;
    this.surround.draw(this.state);
    this.felt.drawMeter(view.meter);
    this.surround.drawBalance(
      you?.balance_cents ?? session.player.balance_cents,
      session.player.currency,
    );

    const lines = spoken(view).map((line) => [round?.number, line]);
    const fresh = lines.filter((line) => !this.#heard.includes(line.join()));
    this.#heard = lines.map(String);
    if (fresh.length) speak(fresh.map(([, line]) => line).join(" "));

    const news = before?.round?.number !== round?.number || before?.round?.status !== round?.status;
    if (news && round?.status === "settled" && ownHands(round).length) {
      if (before) this.#mark(round);
      if (options.coach) this.coach.review(round.number).catch(complain);
    }
    if (view.bank?.open && view.bank.seat === you?.seat && !before?.bank?.open) play("notice");
  }

  #mark(round) {
    const net = ownNet(round);
    const hands = ownHands(round);
    const stakes = sum(hands.flatMap((hand) => Object.values(hand.stakes_cents)));
    const risked = hands[0].seat === round.banker ? round.cover_cents : stakes;
    this.sitting.add(round);
    play(tone(net));
    if (net >= BIG_WIN * risked) shower(this.felt.node);
  }

  #drawCaption(view, round) {
    const [headline, line, mood = ""] = caption(view, round);
    const foul = handInPlay(view) && this.#setting?.foul;
    const tip = options.coach && round && this.coach.tip;
    this.#caption.className = `caption ${mood}`;
    put(
      this.#caption,
      foul
        ? h("p.foul", null, `Foul. ${foul}`)
        : [
            h("p.headline", null, headline),
            tip && h("p.tip", null, tip),
            line && h("p.line", null, line),
          ],
    );
  }

  #meterChanged(meter) {
    this.state.view.meter = meter;
    if (!this.#moving) this.felt.drawMeter(meter);
  }

  #balanceChanged() {
    if (session.player && !this.#moving)
      this.surround.drawBalance(session.player.balance_cents, session.player.currency);
  }

  /** A legal setting's names came with the view; only a foul needs asking about. */
  async #picked() {
    const { id, view } = this.state;
    const front = this.picker.chosen;
    const [, front_name, back_name] =
      /^Front: (.*)\. Back: (.*)\.$/.exec(settingChoice(view, front)?.label) ?? [];
    this.#setting = front_name ? { front_name, back_name } : null;
    this.draw();
    if (front.length < 2) return;
    const setting =
      this.#setting ?? (await post(`/tables/${id}/preview`, { front }).catch(() => null));
    if (!setting || front !== this.picker.chosen) return;
    this.#setting = setting;
    speak(
      setting.foul
        ? `Foul. ${setting.foul}`
        : `Front: ${setting.front_name}. Back: ${setting.back_name}.`,
    );
    this.draw();
  }

  #digit(place) {
    if (this.picker.cards.length) this.picker.toggle(this.picker.cards[place]);
    else this.dock.choose(place);
  }

  #bet(wager, box) {
    if (wager === "ante") this.#box = box;
    if (!this.#moving) this.sender.send(chipAction(this.state.view, this.dock.chosen, wager, box));
  }

  async run(command) {
    const { id, view } = this.state;
    if (command === "options") return openOptions();
    if (command === "help") return openHelp(this.state);
    if (command === "leave") return this.#leave();
    if (command === "sit") return this.receive(await post(`/tables/${id}/seat`));
    if (command === "refill") {
      session.adopt(await post("/me/refill"));
      return this.receive(await get(`/tables/${id}`));
    }
    if (this.#moving || this.sender.committed) return;
    if (command === "hint") return this.#hint();
    return this.sender.send(
      actionFor(view, command, {
        chip: this.dock.chosen,
        box: this.#box,
        picked: this.picker.chosen,
      }),
    );
  }

  async #hint() {
    if (!options.coach) throw new Error("the coach is switched off in Options");
    if (!handInPlay(this.state.view)) throw new Error("ask for a hint when you hold cards");
    const best = await this.coach.hint();
    if (best) this.picker.choose(best.front ?? (best.card ? [best.card] : []));
  }

  async #leave() {
    const question = "Your cards will be finished for you, and paid as usual.";
    if (handInPlay(this.state.view) && !(await confirmed("Leave in mid-hand?", question, "Leave")))
      return;
    await api("DELETE", `/tables/${this.state.id}/seat`);
    location.hash = "#/";
  }
}

export default async function tablePage(signal, id) {
  await session.ensure();
  const state = await get(`/tables/${id}`);
  signal.throwIfAborted();
  return { title: state.view.title, node: new TablePage(state, signal).node };
}
