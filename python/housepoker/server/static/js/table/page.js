import { get, post } from "../net/api.js";
import { session } from "../net/session.js";
import { socket } from "../net/socket.js";
import { confirmLeaving, leave } from "../pages/seating.js";
import { TOAST_MS, clearToast, complain, speak } from "../ui/dialog.js";
import { h, put } from "../ui/dom.js";
import { sentence, sum, tone, words } from "../ui/format.js";
import { still } from "../ui/motion.js";
import { openOptions, options } from "../ui/options.js";
import { play } from "../ui/sound.js";
import { aidsIn, noteAid } from "./aids.js";
import { caption } from "./caption.js";
import { Chat } from "./chat.js";
import { Coach } from "./coach.js";
import { choicesOf, handInPlay, moveOf, onShow, pickingMove } from "./commands.js";
import { Dock } from "./dock.js";
import { Felt, roundOnShow } from "./felt.js";
import { openHelp } from "./help.js";
import { listenForKeys } from "./keys.js";
import { actionFor, chipAction, isReady, pickedBy } from "./moves.js";
import { Picker } from "./picker.js";
import { Sender } from "./sender.js";
import { ownHands, ownMoves, ownNet } from "./showdown.js";
import { shower } from "./shower.js";
import { Sitting } from "./sitting.js";
import { Surround } from "./surround.js";
import { Timer } from "./timer.js";
import { notices, spoken } from "./words.js";

/** A win of this many times the money at risk is celebrated. */
const BIG_WIN = 2;

class TablePage {
  #words = h(".words");
  #refusal = h("p.refusal", { role: "alert" });
  #refusalEnds = 0;
  /** The view whose results the player has been told; the cards may be a step ahead of it. */
  #told = null;
  #heard = [];
  /** The last round that this page saw in play. */
  #witnessed = null;
  #preview = null;
  #left = false;
  #box = null;
  #restsAt = 0;
  #wake = 0;

  constructor(state, signal) {
    this.state = state;
    const run = (type, action) => this.run(type, action).catch((error) => this.#refuse(error));
    const draw = () => this.draw();
    this.picker = new Picker(() => this.#picked());
    this.sender = new Sender(
      () => this.state,
      draw,
      (error) => this.#refuse(error),
    );
    this.timer = new Timer(signal);
    this.dock = new Dock(run);
    this.coach = new Coach(state, session.player.currency, draw);
    this.chat =
      state.view.seat_count > 1
        ? new Chat(state.id, () => this.surround.markUnread(), signal)
        : null;
    this.sitting = new Sitting(state.id, session.player.currency);
    const coach = state.coached && this.coach.node;
    this.surround = new Surround(run, coach, this.sitting.node, this.chat?.node);
    this.felt = new Felt(
      this.picker,
      (wager, box) => this.#bet(wager, box),
      h(".caption", null, this.#refusal, this.#words),
      this.timer.node,
      this.surround.requests,
    );
    this.node = h(
      ".table-page",
      { "data-cloth": state.view.layout.cloth },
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
    socket.on("error", ({ id, error }) => id === null && this.#refuse(error), signal);
    session.addEventListener("change", () => this.#balanceChanged(), { signal });
    addEventListener("options", draw, { signal });
    listenForKeys(
      () => this.state,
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

  get #coached() {
    return options.coach && this.state.coached;
  }

  /** Strangers' last round is nothing to someone who has only just come. */
  #withoutOldRound(view) {
    const { round } = view;
    if (round?.status === "in_play") this.#witnessed = round.number;
    if (!round || round.number === this.#witnessed || ownHands(round).length) return view;
    return { ...view, round: null, announcements: notices(view) };
  }

  receive(state) {
    const before = this.state.view;
    if (state.view.version < before.version) return;
    const view = this.#withoutOldRound(state.view);
    this.state = { ...state, view };
    const hand = handInPlay(view);
    const position = (seen) => JSON.stringify([handInPlay(seen), seen.round?.street]);
    if (position(view) !== position(before)) {
      this.#preview = null;
      this.coach.clear();
    }
    if (view.phase !== before.phase) this.#refuse(null);
    const picks = choicesOf(view, pickingMove(view)?.type).map(({ cards }) => cards.length);
    this.picker.offer(hand?.held.cards ?? [], Math.max(0, ...picks));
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
        naming: { own, dealer, preview: this.#preview },
      });

    const known = over && toldRound?.status === round.status;
    const wait = drawFelt(known, Boolean(toldRound), known || (!over && Boolean(toldRound)));
    this.#restsAt = Math.max(this.#restsAt, performance.now() + wait);
    clearTimeout(this.#wake);
    const moving = this.#moving;
    if (moving) {
      this.#wake = setTimeout(() => this.draw(), this.#restsAt - performance.now() + 5);
      put(this.#words);
    } else {
      if (this.#told !== view) {
        drawFelt(over, true, true);
        this.#tell(view);
      }
      this.#drawCaption(round);
    }
    const free = !moving && !this.sender.committed;
    const picked = this.picker.chosen;
    const ready = (command) => free && isReady(view, command, picked);
    const coached = this.#coached;
    const advised = coached ? this.coach.advised : null;
    this.dock.draw(this.#told, { ready, coached, advised, picked });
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

    const lines = spoken(this.state).map((line) => [round?.number, line]);
    const fresh = lines.filter((line) => !this.#heard.includes(line.join()));
    this.#heard = lines.map(String);
    if (fresh.length) speak(fresh.map(([, line]) => line).join(" "));

    const news = before?.round?.number !== round?.number || before?.round?.status !== round?.status;
    if (news && round?.status !== "in_play" && ownHands(round).length) {
      if (before) this.#mark(round);
      if (this.#coached && round.status === "settled") this.coach.review(round.number, view.layout);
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

  #drawCaption(round) {
    const foul = this.#preview?.foul;
    const [mood, content] = foul
      ? ["", h("p.foul", null, `Foul. ${foul}`)]
      : caption(this.state, round, {
          tip: this.#coached && round && this.coach.tip,
          aids: aidsIn(session.player?.id, this.state.id, round?.number),
        });
    this.#words.className = `words ${mood}`;
    put(this.#words, content);
    this.felt.fit();
  }

  /** Says on the cloth why something was not done, until the next thing is tried. */
  #refuse(error) {
    clearTimeout(this.#refusalEnds);
    this.#refusal.textContent = error ? sentence(error.message) : "";
    if (error) this.#refusalEnds = setTimeout(() => this.#refuse(null), TOAST_MS);
    else clearToast();
  }

  #meterChanged(meter) {
    this.state.view.meter = meter;
    if (!this.#moving) this.felt.drawMeter(meter);
  }

  #balanceChanged() {
    if (session.player && !this.#moving)
      this.surround.drawBalance(session.player.balance_cents, session.player.currency);
  }

  /** Has the table name the groups that the picked cards make, or explain a foul. */
  async #picked() {
    const { id, view } = this.state;
    const { pick, pick_key: key, pick_group: target } = pickingMove(view) ?? {};
    const { chosen } = this.picker;
    this.#refuse(null);
    this.#preview = null;
    this.draw();
    if (!target || chosen.length < pick) return;
    const preview = await post(`/tables/${id}/preview`, { [key]: chosen }).catch(() => null);
    if (!preview || chosen !== this.picker.chosen) return;
    this.#preview = preview;
    const names = preview.groups.map(({ group, name }) => `${words(group)}: ${name}.`);
    speak(preview.foul ? `Foul. ${preview.foul}` : names.join(" "));
    this.draw();
  }

  /** A digit picks a card, or else a size of bet, or else a chip. */
  #digit(place) {
    const size = onShow(this.state.view).filter(({ choice }) => choice)[place];
    if (this.picker.cards.length) this.picker.toggle(this.picker.cards[place]);
    else if (size) this.dock.run(size.type, size.choice.action);
    else this.dock.choose(place);
  }

  #bet(wager, box) {
    const { view } = this.state;
    this.#refuse(null);
    if (wager === view.wagers[0].wager) this.#box = box;
    if (!this.#moving) this.sender.send(chipAction(view, this.dock.chosen, wager, box));
  }

  /** Does a command, by `action` if the command has several. */
  async run(type, action) {
    const { id, view } = this.state;
    this.#refuse(null);
    if (type === "options") return openOptions();
    if (type === "help") return openHelp(this.state);
    if (type === "card") return this.coach.openCard();
    if (type === "leave") return this.#leave();
    if (type === "sit") return this.receive(await post(`/tables/${id}/seat`));
    if (type === "refill") {
      session.adopt(await post("/me/refill"));
      return this.receive(await get(`/tables/${id}`));
    }
    if (this.#moving || this.sender.committed) return;
    if (type === "hint") return this.#hint();
    if (handInPlay(view) && moveOf(view.layout, type)?.for_you) this.#noteAid(view, type);
    const given = { chip: this.dock.chosen, box: this.#box, picked: this.picker.chosen };
    return this.sender.send(action ?? actionFor(view, type, given));
  }

  #noteAid({ round }, aid) {
    noteAid(session.player.id, this.state.id, round.number, ownMoves(round).length, aid);
  }

  async #hint() {
    const { view } = this.state;
    if (!options.coach) throw new Error("the coach is switched off in Options");
    if (!handInPlay(view)) throw new Error("ask for a hint when you hold cards");
    const best = await this.coach.hint(view.layout);
    if (best) this.picker.choose(pickedBy(view.layout, best));
  }

  async #leave() {
    if (this.state.view.you) {
      if (handInPlay(this.state.view) && !(await confirmLeaving())) return;
      await leave(this.state.id);
      this.#left = true;
    }
    location.hash = "#/";
  }

  /** Going back to choose a table gives up the seat, unless the player is in a round. */
  async goBack() {
    const { id, view } = this.state;
    const playing = view.round?.status === "in_play" && ownHands(view.round).length;
    if (session.player && view.you && !playing && !this.#left) await leave(id).catch(complain);
  }
}

export default async function tablePage(signal, id) {
  await session.ensure();
  const state = await get(`/tables/${id}`);
  signal.throwIfAborted();
  const page = new TablePage(state, signal);
  return { title: state.view.title, node: page.node, goBack: () => page.goBack() };
}
