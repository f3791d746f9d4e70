// What a prototype holds and does: values, bindings and steps. It touches no element.
// Each rule here is that of src/interact/play/, and the tests compare the two.

// Options that name their own widget would otherwise grow without end.
const TEXT_LIMIT = 1000000;
const ENTRY_LIMIT = 16;
const DIALOG_LIMIT = 8;

// SHA-256, in hex. A browser's own must be awaited, and is missing over plain HTTP.
function sha256(text) {
    const primes = [];
    for (let n = 2; primes.length < 64; n++) if (primes.every((p) => n % p)) primes.push(n);
    const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
    const turn = (word, by) => (word >>> by) | (word << (32 - by));
    const bytes = new TextEncoder().encode(text);
    const padded = new DataView(new ArrayBuffer(((bytes.length + 72) >> 6) << 6));
    new Uint8Array(padded.buffer).set([...bytes, 0x80]);
    padded.setUint32(padded.byteLength - 4, bytes.length * 8);
    let state = primes.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
    for (let block = 0; block < padded.byteLength; block += 64) {
        const words = [];
        let [a, b, c, d, e, f, g, h] = state;
        primes.forEach((prime, i) => {
            const [x, y] = [words[i - 15], words[i - 2]];
            const far = words[i - 16] + (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3));
            const near = words[i - 7] + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
            words[i] = i < 16 ? padded.getInt32(block + 4 * i) : (far + near) | 0;
            const choice = (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g));
            const vote = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
            const sum = h + choice + fraction(Math.cbrt(prime)) + words[i];
            [a, b, c, d, e, f, g, h] = [(sum + vote) | 0, a, b, c, (d + sum) | 0, e, f, g];
        });
        state = [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]) | 0);
    }
    return state.map((word) => (word >>> 0).toString(16).padStart(8, "0")).join("");
}

// A page holds no password, only digests. A step that fills in a password box gives it dots.
function digestOf({ id, value, preset }) {
    return value === preset?.value ? preset.digest : sha256(`${id}\n${value}`);
}

// The ids of the parts that a tree, or a list of trees, takes values from.
function partsNamedIn(tree) {
    return Array.isArray(tree) ? tree.flatMap(partsNamedIn) : tree?.part ? [tree.part] : [];
}

// Which of a binding's looks its result calls for; -1 if none does.
function outcomeOf({ kind, outcomes }, result) {
    if (kind === "flag") return outcomes.map(toFlag).indexOf(toFlag(result));
    if (kind !== "number" && kind !== "index")
        return outcomes.findIndex((one) => toText(one).toLowerCase() === toText(result).toLowerCase());
    const errors = outcomes.map((one) => Math.abs(toNumber(one) - toNumber(result)));
    return errors.indexOf(Math.min(...errors));
}

class Flow {
    constructor({ start, parts }) {
        this.parts = new Map(parts.map((part) => [part.id, part]));
        this.changed = new Set(); // the parts that the page has yet to show afresh
        this.users = new Map(); // a part's id to those whose bindings, options or value go by it
        this.screen = start;
        this.trail = [];
        this.dialogs = [];
        this.visits = 0; // to screens
        this.arrivals = 0; // those, and dialogs that opened or closed
        this.entries = 0;
        for (const part of parts) {
            const trees = [part.binds?.map(({ to }) => to), part.options, { part: part.follows }];
            for (const id of partsNamedIn(trees))
                this.users.set(id, (this.users.get(id) ?? new Set()).add(part));
            part.filledOptions = part.options?.map((pieces) => this.fill(pieces));
        }
        this.update(parts);
    }

    evaluate(tree) {
        const lookUp = ({ part, value, dots, digest }) => {
            const held = this.parts.get(part);
            if (!held) return value;
            if (digest) return digestOf(held);
            return dots ? "•".repeat([...held.value].length) : this.valueOf(held);
        };
        return evaluate(tree, lookUp) ?? null;
    }

    fill(pieces) {
        return pieces.map((piece) => toText(this.evaluate(piece))).join("").slice(0, TEXT_LIMIT);
    }

    valueOf(part) {
        return part.options ? (part.filledOptions?.[part.selected] ?? "") : (part.value ?? null);
    }

    store(part, value) {
        if (part.isVariable) {
            part.value = value;
        } else if (part.options) {
            const index =
                typeof value === "string"
                    ? part.filledOptions.indexOf(value, part.firstOption)
                    : toNumber(value);
            if (index >= part.firstOption && index in part.options) part.selected = index;
        } else if (typeof part.value === "boolean") {
            part.value = toFlag(value);
        } else if (typeof part.value === "string") {
            part.value = toText(value);
        } else if (!Number.isNaN(toNumber(value))) {
            part.value = clamp(toNumber(value), part.min, part.max);
        }
    }

    setValue(part, value) {
        this.store(part, value);
        this.changed.add(part);
        this.update(this.users.get(part.id) ?? []);
    }

    applyBinding(part, bind) {
        const result = this.evaluate(bind.to);
        const number = toNumber(result);
        if (result === null) return;
        if (bind.sets === "value") this.store(part, result);
        else if (bind.sets === "hidden") part.hidden = toFlag(result);
        else if (bind.sets === "words") part.words = toText(result);
        else if (bind.sets === "look") bind.outcome = [outcomeOf(bind, result), bind.outcome ?? 0].find((one) => one >= 0);
        else if (!Number.isNaN(number)) part[bind.sets] = bind.sets === "selected" ? Math.round(number) : number;
    }

    // Brings the parts up to date, and then whatever goes by those whose values changed. The
    // exporter has refused cycles of bindings, but options and followers may still form one.
    update(parts) {
        for (let round = 0, due = new Set(parts); due.size > 0 && round <= 100; round++) {
            const next = new Set();
            for (const part of due) {
                const before = this.valueOf(part);
                const leader = this.parts.get(part.follows);
                if (leader && !leader.secret) this.store(part, toNumber(this.valueOf(leader)));
                part.filledOptions = part.options?.map((pieces) => this.fill(pieces));
                for (const bind of part.binds ?? []) this.applyBinding(part, bind);
                this.changed.add(part);
                if (this.valueOf(part) === before) continue;
                for (const user of this.users.get(part.id) ?? []) if (user !== part) next.add(user);
            }
            due = next;
        }
    }

    holds({ test, if: tree }) {
        if (!test) return toFlag(this.evaluate(tree));
        const subject = this.parts.get(test.part);
        if (!subject) return false;
        const held = this.valueOf(subject);
        const isFilled = typeof held === "string" ? held !== "" : toFlag(held);
        if (test.is) return isFilled === ["filled", "checked"].includes(test.is);
        if (test.digest) return digestOf(subject) === test.digest;
        if (typeof held === "boolean") return held === toFlag(test.equals);
        if (typeof held === "number") return Math.abs(held - toNumber(test.equals)) < 0.0005;
        return toText(held) === toText(test.equals);
    }

    show(screen) {
        this.screen = screen;
        this.dialogs = [];
        this.visits++;
        this.arrivals++;
        const part = this.parts.get(screen);
        if (!part) return;
        part.hidden = false;
        this.changed.add(part);
        this.run(part, "enter");
    }

    goTo(screen) {
        if (screen !== this.screen) this.trail.push(this.screen);
        this.show(screen);
        return true;
    }

    goBack() {
        if (this.trail.length === 0) return false;
        this.show(this.trail.pop());
        return true;
    }

    open(frame) {
        const isOpen = frame.id === this.screen || this.dialogs.includes(frame.id);
        if (isOpen || !this.screen || this.dialogs.length >= DIALOG_LIMIT) return;
        this.dialogs.push(frame.id);
        this.arrivals++;
        this.run(frame, "enter");
    }

    close() {
        if (this.dialogs.pop()) this.arrivals++;
    }

    set(target, step) {
        const tree = step.to ?? step.words;
        const value = tree === undefined ? (step.value ?? null) : this.evaluate(tree);
        if (tree !== undefined && value === null) return;
        if (step.digest) target.preset = step;
        if ("words" in step) Object.assign(target, { words: toText(value), label: undefined });
        else if (step.label) Object.assign(target, { words: undefined, label: step.label });
        else this.setValue(target, value);
    }

    // Returns whether it changed the screen.
    runStep(step) {
        if (step.do === "back") return this.goBack();
        if (step.do === "goto") return this.goTo(step.target);
        if (step.do === "close") this.close();
        const target = this.parts.get(step.target);
        if (!target) return false;
        this.changed.add(target);
        if (step.do === "open") this.open(target);
        else if (step.do === "set") this.set(target, step);
        else target.hidden = step.do === "toggle" ? !target.hidden : step.do === "hide";
        return false;
    }

    run(part, trigger) {
        const steps = part.steps?.filter((step) => step.on === trigger) ?? [];
        if (steps.length > 0 && trigger === "enter" && this.entries++ >= ENTRY_LIMIT) return;
        let hasHeld = false;
        for (const step of steps) {
            if (step.else && hasHeld) continue;
            const isTested = "if" in step || "test" in step;
            if (isTested) hasHeld = this.holds(step);
            if ((!isTested || hasHeld) && this.runStep(step)) return;
        }
    }

    leadsAway(part, trigger) {
        const leaves = (step) => step.on === trigger && ["goto", "back", "open"].includes(step.do);
        return Boolean(part.steps?.some(leaves));
    }

    faultOf({ value, required, email }) {
        if (/^[ \t\n]*$/.test(value)) return required;
        return isEmail(value) ? undefined : email;
    }

    mark(field) {
        field.fault = this.faultOf(field);
        this.changed.add(field);
        const line = this.parts.get(field.line);
        if (!line) return;
        line.hidden = !field.fault;
        this.changed.add(line);
    }
}

