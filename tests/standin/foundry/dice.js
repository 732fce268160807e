// The stand-in's Roll and RollResolver. A formula is a sum of numbers, and of dice such as 2d20kh,
// 1d6x, 1d8r1, 1dc and (1d4)d6. Foundry's own dice always show 1 here, so that a test can tell them.

const DICE = /^(?:\((.+)\)|(\d+))d(\d+|c)(kh|x|r1)?$/;

class Die {
  results = [];

  constructor([, inner, number, faces, modifier]) {
    this.inner = inner && new Die(inner.match(DICE));
    this.number = number && Number(number); // unknown until an inner roll is made
    this.faces = faces === "c" ? 2 : Number(faces);
    this.denomination = `d${faces}`;
    this.modifier = modifier;
  }

  get total() {
    return this.results.reduce((sum, { result, active }) => sum + (active ? result : 0), 0);
  }

  async evaluate(resolver) {
    if (this.inner) {
      await this.inner.evaluate(resolver);
      this.number = this.inner.total;
      await resolver.addTerm(this);
    }
    while (this.results.length < this.number) this.results.push({ result: 1, active: true });
    for (const [at, each] of this.results.entries()) { // which reaches the dice that are added
      const explode = this.modifier === "x" && each.result === this.faces;
      const reroll = this.modifier === "r1" && each.result === 1 && at < this.number;
      if (reroll) each.active = false;
      if (explode || reroll) {
        this.results.push({ result: (await resolver.resolveResult(this, this.method, { explode, reroll })) ?? 1, active: true });
      }
    }
    if (this.modifier === "kh") this.results.toSorted((a, b) => b.result - a.result).slice(1).forEach((each) => (each.active = false));
  }
}

export class Roll {
  static RESOLVERS = new Map();

  constructor(formula, _data, options = {}) {
    Object.assign(this, { formula, options });
    this.terms = formula.split("+").map((each) => each.trim()).map((each) => (DICE.test(each) ? new Die(each.match(DICE)) : { total: Number(each) }));
  }

  static fromData({ formula, total, terms, evaluated }) {
    const isWellFormed = terms.every((term, at) => term.evaluated && (at % 2 ? term.class === "OperatorTerm" : term.results.length === term.number));
    if (!evaluated || !isWellFormed) throw new Error("That is not the data of a roll that has been made.");
    return Object.assign(new Roll(""), { formula, total, terms });
  }

  async evaluate() {
    const { resolver: Resolver = RollResolver } = CONFIG.Dice.fulfillment.methods[game.settings.get("core", "diceConfiguration")] ?? {};
    const resolver = new Resolver(this);
    await resolver.awaitFulfillment();
    for (const term of this.terms) await term.evaluate?.(resolver);
    await resolver.close();
    this.total = this.terms.reduce((sum, term) => sum + term.total, 0);
    return this;
  }

  toMessage(data = {}) {
    const faces = this.terms.flatMap((term) => term.results ?? []).map(({ result }) => result);
    return ChatMessage.create({ flavor: this.options.flavor, ...data, result: `${this.formula}: [${faces.join(" ")}] = ${this.total}` });
  }
}

export class RollResolver {
  fulfillable = new Map();
  #slots = []; // each die that the window is waiting for
  #submit = () => {};
  #window;

  constructor(roll) {
    this.roll = roll;
  }

  awaitFulfillment() {
    return this.#waitFor(this.roll.terms.map((term) => term.inner ?? term).filter((term) => term.faces));
  }

  addTerm(term) {
    return this.#waitFor([term]);
  }

  /** The window is not drawn again for this, so no hook is called. */
  async resolveResult(term, method) {
    if (!this.#window?.isConnected) return;
    const slot = { term, method };
    await this.#filled([slot]);
    return slot.result;
  }

  registerResult(method, denomination, result) {
    const slot = this.#slots.find((each) => !each.result && each.method === method && each.term.denomination === denomination);
    if (!slot) {
      ui.notifications.warn(`A ${denomination} was not needed.`);
      return false;
    }
    slot.result = result;
    if (this.#slots.every((each) => each.result)) this.#submit();
    return true;
  }

  async close() {
    if (!this.#window?.isConnected) return;
    Roll.RESOLVERS.delete(this.roll);
    this.#window.remove();
    this.#submit();
    Hooks.callAll("closeRollResolver", this);
  }

  async #waitFor(terms) {
    const method = game.settings.get("core", "diceConfiguration");
    if (!terms.length || !CONFIG.Dice.fulfillment.methods[method]?.interactive) return;
    for (const term of terms) {
      const id = foundry.utils.randomID();
      this.fulfillable.set(id, { id, term: Object.assign(term, { method }), method });
    }
    Roll.RESOLVERS.set(this.roll, this);
    const slots = terms.flatMap((term) => Array.from({ length: term.number }, () => ({ term, method })));
    setTimeout(() => this.#render());
    await this.#filled(slots);
    for (const { term, result = 1 } of slots) term.results.push({ result, active: true });
  }

  #filled(slots) {
    this.#slots = slots;
    return new Promise((resolve) => (this.#submit = resolve));
  }

  #render() {
    this.#window ??= document.body.appendChild(Object.assign(document.createElement("section"), { className: "resolver" }));
    const button = (textContent, onclick) => Object.assign(document.createElement("button"), { textContent, onclick });
    this.#window.replaceChildren(this.roll.formula, button("Submit", () => this.#submit()), button("Close", () => this.close()));
    Hooks.callAll("renderRollResolver", this, this.#window);
  }
}
