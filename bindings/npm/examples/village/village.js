// The game. It owns the clock, the map and the cast, and the story is its social layer. It needs no DOM.

import { Story } from "dramaturg";
import { CLEARING, clamp, dice, distance, nearestFirst, placesOf, sizeOf } from "./map.js";

/** @import { Notice, Passage, World } from "dramaturg" */
/** @import { Place, Point } from "./map.js" */

/**
 * @typedef {object} Person
 * @property {string} id
 * @property {string} name
 * @property {number} x
 * @property {number} y
 * @property {Place} place Where he is, or is bound for.
 * @property {boolean} isOnRoad
 * @property {Point[]} path What he has still to walk.
 * @property {number} looks From 0 to 1.
 * @property {boolean} isBaby
 */

/**
 * A blow, and who knows of it.
 * @typedef {{page: number, text: string, saw: Set<string>, told: Set<string>}} Tale
 */

/**
 * Something to show from the second `start` until the second `end`.
 * @typedef {object} Effect
 * @property {"speech" | "murmur" | "gossip" | "blow" | "birth" | "death"} kind
 * @property {Person} person
 * @property {number} start
 * @property {number} end
 * @property {string} text
 */

const VILLAGERS = 200;
const STEPS = 12_000;
const SECONDS_A_MINUTE = 1.5;
const DAY = 24 * 60;
/** In pixels a second. */
const PACE = { player: 210, road: 75, stroll: 28 };
/** In pixels. */
const [REACH, SIGHT] = [110, 120];
const FIRST_NAMES = "Ada Bram Cora Dirk Edda Finn Greta Hans Ilse Jory Katrin Lars Mina Nils Orla Piet".split(" ");
const SURNAMES = "Ash Birch Cole Dunn Elder Frost Gale Hay Ives Judd Kemp Lark Moss".split(" ");

export class Village {
  /** The living, eldest first. @type {Map<string, Person>} */
  villagers = new Map();
  /** Newest first. @type {Tale[]} */
  tales = [];
  /** @type {Effect[]} */
  effects = [];
  /** What the player has heard since this was emptied. News has no speaker. @type {{speaker?: string, text: string}[]} */
  heard = [];
  /** The villager whom the player is talking to. @type {Person | undefined} */
  partner;
  seconds = 0;
  minute = 0;
  births = 0;
  deaths = 0;
  #minuteEnds = SECONDS_A_MINUTE;
  #random;

  /** @param {World} world @param {number} seed */
  constructor(world, seed) {
    this.#random = dice(seed);
    this.story = new Story(world, seed);
    const { story } = this;
    story.setControl(story.protagonist, "host");
    story.setTravel("host");
    story.setNarration("speech");
    story.subscribe({ tag: "conversational", phase: "done" });
    this.places = placesOf(story);
    this.size = sizeOf(this.places);
    const start = this.#place(String(story.get(`${story.protagonist}.location`)));
    this.player = { ...this.#person(story.protagonist, start), x: start.x, y: start.y };
    for (let count = 0; count < VILLAGERS; count++) this.#spawn(this.places[count % this.places.length]);
    story.startRecording();
  }

  /** One frame. @param {number} seconds */
  update(seconds) {
    this.seconds += seconds;
    this.effects = this.effects.filter((effect) => effect.end > this.seconds);
    this.#walkPlayer(seconds);
    for (const villager of this.villagers.values()) this.#walk(villager, seconds);
    if (this.partner && !this.#isAtHand(this.partner, 2 * REACH)) this.partner = undefined;
    // On a slow machine the clock waits for the story, and the frames do not.
    if (this.#advance() && this.seconds >= this.#minuteEnds) {
      this.#endMinute();
      this.minute++;
      this.#minuteEnds = this.seconds + SECONDS_A_MINUTE;
    }
  }

  /** The villager whom the player would talk to or strike. @returns {Person | undefined} */
  nearest() {
    const atHand = [...this.villagers.values()].filter((it) => !it.isBaby && this.#isAtHand(it, REACH));
    return this.partner ?? nearestFirst(this.player, atHand)[0];
  }

  /** Those nearby see it, and the others can only be told. @param {Person} attacker @param {Person} victim */
  strike(attacker, victim) {
    const onlookers = [this.player, ...this.villagers.values()]
      .filter((it) => !it.isBaby)
      .filter((it) => it === victim || (it.place === victim.place && !it.isOnRoad && distance(it, victim) < SIGHT));
    const witnesses = onlookers.map((it) => it.id);
    const page = this.story.record({ subject: attacker.id, verb: "strike", words: [victim.id] }, { witnesses });
    const text = `${attacker.name} struck ${victim.name}`;
    const tale = { page, text, saw: new Set([attacker.id, ...witnesses]), told: new Set() };
    this.tales = [tale, ...this.tales].slice(0, 50);
    attacker.path = [{ x: victim.x + (attacker.x < victim.x ? -18 : 18), y: victim.y }];
    this.#show("blow", victim, 1.2);
    return tale;
  }

  /** Spends one budget of steps, and gives whether the present minute is through. */
  #advance() {
    for (;;) {
      const step = this.story.advance({ through: this.minute, steps: STEPS });
      if (step.step === "witnessed") this.#hear(step);
      else if (step.step === "notice") this.#noteTalk(step);
      else if (step.step === "journey") this.#send(this.villagers.get(step.actor), this.#place(step.to));
      else return this.story.minute === this.minute && this.story.isMinuteOver;
    }
  }

  /** A passage can have several speakers, who take turns. @param {Passage} passage */
  #hear(passage) {
    /** @type {Map<string, string>} */
    const said = new Map();
    for (const { speaker, text } of passage.spans) if (speaker) said.set(speaker, (said.get(speaker) ?? "") + text);
    [...said].forEach(([speaker, words], turn) => {
      // Someone who has just died is still on show, and has last words.
      const others = [this.player, ...this.effects.map((it) => it.person)];
      const person = this.villagers.get(speaker) ?? others.find((it) => it.id === speaker);
      const text = words.trim().replace(/(?<=\p{L}),?$/u, ".");
      this.heard.push({ speaker: person?.name ?? this.story.name(speaker), text });
      if (person) this.#show("speech", person, 2.5 + text.length / 20, text, turn);
    });
  }

  /** @param {Notice} notice */
  #noteTalk({ deed }) {
    const speaker = this.villagers.get(String(deed.subject));
    const [hearer, news] = deed.verb === "tell" ? deed.words : [];
    const tale = this.tales.find((it) => it.page === news);
    if (tale && !tale.saw.has(String(hearer))) tale.told.add(String(hearer));
    if (speaker && tale) this.#show("gossip", speaker, 4, `Psst! ${tale.text}.`);
    else if (speaker) this.#show("murmur", speaker, 1.5);
  }

  /** What the game itself makes happen. */
  #endMinute() {
    const idle = [...this.villagers.values()].filter((it) => !it.isOnRoad && !it.isBaby && it !== this.partner);
    if (idle.length < 2) return;
    const nearby = nearestFirst(this.player, idle).slice(0, 20);
    if (this.minute % 20 === 6) this.#brawl(this.#pick(nearby), idle);
    else if (this.minute % 30 === 12) this.#birth(this.#pick(nearby));
    else if (this.minute % 30 === 27) this.#death(this.minute % 60 < 30 ? this.#pick(nearby) : idle[0]);
    else this.#runErrands(idle);
    if (this.minute > DAY && this.minute % DAY === 0) this.story.forgetBefore(this.minute - DAY);
  }

  /** Errands carry the news, so those who saw the last fight get more of them. @param {Person[]} idle */
  #runErrands(idle) {
    const witnesses = idle.filter((it) => this.tales[0]?.saw.has(it.id));
    const isWitnessesTurn = witnesses.length > 0 && this.minute % 3 === 0;
    for (const villager of [this.#pick(idle), this.#pick(isWitnessesTurn ? witnesses : idle)]) {
      this.#send(villager, this.#pick(nearestFirst(villager.place, this.places).slice(1, 5)));
    }
  }

  /** @param {Person} one @param {Person[]} idle */
  #brawl(one, idle) {
    const [other] = nearestFirst(one, idle).filter((it) => it !== one && it.place === one.place);
    if (!other) return;
    this.strike(one, other);
    other.path = [];
  }

  /** @param {Person} parent */
  #birth(parent) {
    // The last baby has grown up by now.
    for (const child of [...this.villagers.values()].filter((it) => it.isBaby)) {
      this.story.set(`${child.id}.active`, true);
      child.isBaby = false;
    }
    const baby = Object.assign(this.#spawn(parent.place), { x: parent.x + 16, y: parent.y + 6, isBaby: true });
    this.story.record({ subject: parent.id, verb: "give_birth", words: [baby.id] });
    // Or it would gossip like anyone else.
    this.story.set(`${baby.id}.active`, false);
    this.births++;
    this.heard.push({ text: `${parent.name} has had a baby, ${baby.name}.` });
    this.#show("birth", baby, 6);
  }

  /** @param {Person} villager */
  #death(villager) {
    this.story.record({ subject: villager.id, verb: "die" });
    this.villagers.delete(villager.id);
    this.deaths++;
    this.heard.push({ text: `${villager.name} has died.` });
    this.#show("death", villager, 10);
  }

  /** @param {Place} place */
  #spawn(place) {
    const first = this.#pick(FIRST_NAMES);
    const pronouns = FIRST_NAMES.indexOf(first) % 2 === 0 ? "she" : "he";
    const id = this.story.spawn("Villager", { name: `${first} ${this.#pick(SURNAMES)}`, pronouns, stage: place.id });
    for (const trait of ["Honest", "Chatty", "Volatile"]) this.story.set(`${id}.${trait}`, this.#random() * 1.4 - 0.7);
    this.story.set(`${id}.Devout`, this.#random() < 0.1);
    const villager = this.#person(id, place);
    this.villagers.set(id, villager);
    return villager;
  }

  /** @param {string} id @param {Place} place @returns {Person} */
  #person(id, place) {
    const name = this.story.name(id).replace(/^./, (initial) => initial.toUpperCase());
    return { id, name, ...this.#spotIn(place), place, isOnRoad: false, path: [], looks: this.#random(), isBaby: false };
  }

  /** The lanes run between the clearings, so he walks along one and then turns. @param {Person | undefined} villager @param {Place} to */
  #send(villager, to) {
    if (!villager || villager.isOnRoad) return;
    this.story.depart(villager.id, to.id);
    const [from, aside] = [villager.place, this.#random() * 20 - 10];
    const corner = { x: to.x + aside, y: from.y + aside };
    const turns = from.x !== to.x && from.y !== to.y ? [corner] : [];
    Object.assign(villager, { place: to, isOnRoad: true, path: [...turns, this.#spotIn(to)] });
  }

  /** @param {Person} villager @param {number} seconds */
  #walk(villager, seconds) {
    const isStill = villager === this.partner || this.effects.some((it) => it.person === villager && it.text);
    if (isStill && !villager.isOnRoad) return;
    if (villager.path.length === 0 && this.#random() < seconds / 20) villager.path = [this.#spotIn(villager.place)];
    stride(villager, seconds * (villager.isOnRoad ? PACE.road : PACE.stroll));
    if (villager.isOnRoad && villager.path.length === 0) {
      this.story.arrive(villager.id, villager.place.id);
      villager.isOnRoad = false;
    }
  }

  /** To the story, the player is always on the nearest stage. @param {number} seconds */
  #walkPlayer(seconds) {
    const { player, story, size } = this;
    stride(player, seconds * PACE.player);
    [player.x, player.y] = [clamp(player.x, 20, size.x - 20), clamp(player.y, 40, size.y - 10)];
    const [place] = nearestFirst(player, this.places);
    if (distance(player, place) + 20 > distance(player, player.place)) return;
    story.depart(player.id, place.id);
    story.arrive(player.id, place.id);
    player.place = place;
  }

  /** @param {Person} villager @param {number} reach */
  #isAtHand(villager, reach) {
    const isHere = this.villagers.has(villager.id) && !villager.isOnRoad && villager.place === this.player.place;
    return isHere && distance(villager, this.player) < reach;
  }

  /** @param {Effect["kind"]} kind @param {Person} person @param {number} seconds */
  #show(kind, person, seconds, text = "", delay = 0) {
    this.effects.push({ kind, person, text, start: this.seconds + delay, end: this.seconds + delay + seconds });
  }

  /** @param {string} id */
  #place(id) {
    return /** @type {Place} */ (this.places.find((place) => place.id === id));
  }

  /** @param {Place} place @returns {Point} */
  #spotIn(place) {
    const [angle, radius] = [this.#random() * 2 * Math.PI, 0.92 * Math.sqrt(this.#random())];
    return { x: place.x + CLEARING.x * radius * Math.cos(angle), y: place.y + CLEARING.y * radius * Math.sin(angle) };
  }

  /** @template T @param {T[]} items */
  #pick(items) {
    return items[Math.floor(this.#random() * items.length)];
  }
}

/** @param {Person} person @param {number} length */
function stride(person, length) {
  const [goal] = person.path;
  if (!goal) return;
  const left = distance(person, goal);
  const share = left <= length ? 1 : length / left;
  person.x += (goal.x - person.x) * share;
  person.y += (goal.y - person.y) * share;
  if (share === 1) person.path.shift();
}
