// What a prototype holds and does: values, conditions, steps and {name}. It touches no element.
// Each rule here is that of src/interact/play.c or templates.c, and the tests compare the two.

// Options that name their own widget would otherwise grow without end.
const TEXT_LIMIT = 1000000;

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

class Flow {
    constructor({ start, parts }) {
        this.parts = new Map(parts.map((part) => [part.id, part]));
        this.widgets = new Map(parts.filter((part) => part.name).map((part) => [part.name, part]));
        this.followers = parts.filter((part) => part.follows);
        this.choices = parts.filter((part) => part.options);
        this.screen = start;
        this.trail = [];
        this.visits = 0;
        this.refresh();
    }

    // Each place where a widget's name stands in braces, and the text that takes its place.
    substitutions(source) {
        return [...source.matchAll(/\{([^{}]*)\}/g)]
            .filter((match) => this.widgets.has(match[1]))
            .map((match) => {
                const widget = this.widgets.get(match[1]);
                const text = toText(this.valueOf(widget));
                return {
                    start: match.index,
                    end: match.index + match[0].length,
                    text: widget.secret ? "•".repeat([...text].length) : text,
                };
            });
    }

    // Fills a text that comes in pieces, such as runs of bold. A value goes where its name starts.
    fillPieces(pieces) {
        const source = pieces.join("");
        const units = source.split("");
        for (const { start, end, text } of this.substitutions(source)) {
            units.fill("", start, end);
            units[start + 1] = text;
        }
        let at = 0;
        return pieces.map((piece) => units.slice(at, (at += piece.length)).join(""));
    }

    fill(source) {
        return source.includes("{") ? this.fillPieces([source])[0].slice(0, TEXT_LIMIT) : source;
    }

    valueOf(widget) {
        if (!widget.options) return widget.value ?? null;
        return (widget.filledOptions ?? widget.options)[widget.selected] ?? "";
    }

    setValue(widget, value) {
        if (widget.options) {
            const index =
                typeof value === "string"
                    ? widget.filledOptions.indexOf(value, widget.firstOption)
                    : toNumber(value);
            if (index >= widget.firstOption && index in widget.options) widget.selected = index;
        } else if (typeof widget.value === "boolean") {
            widget.value = toFlag(value);
        } else if (typeof widget.value === "string") {
            widget.value = toText(value);
        } else if (!Number.isNaN(toNumber(value))) {
            widget.value = clamp(toNumber(value), widget.min, widget.max);
        }
    }

    follow(follower) {
        const leader = this.widgets.get(follower.follows);
        if (leader && !leader.secret) this.setValue(follower, toNumber(this.valueOf(leader)));
    }

    // Brings up to date all that depends on a value.
    refresh() {
        for (const part of this.followers) this.follow(part);
        for (const part of this.choices)
            part.filledOptions = part.options.map((text) => this.fill(text));
    }

    holds(condition) {
        if (!condition) return true;
        const widget = this.widgets.get(condition.name);
        if (!widget) return false;
        const held = this.valueOf(widget);
        const isFilled = typeof held === "string" ? held !== "" : toFlag(held);
        if (condition.is) return isFilled === ["filled", "checked"].includes(condition.is);
        if (condition.digest) return digestOf(widget) === condition.digest;
        if (typeof held === "boolean") return held === toFlag(condition.equals);
        if (typeof held === "number") return Math.abs(held - toNumber(condition.equals)) < 0.0005;
        return toText(held) === toText(condition.equals);
    }

    show(screen) {
        this.screen = screen;
        this.parts.get(screen).hidden = false;
        this.visits++;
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

    // Returns whether it changed the screen.
    runStep(step) {
        if (step.do === "back") return this.goBack();
        if (step.do === "goto") return this.goTo(step.target);
        const target = this.parts.get(step.target);
        if (!target) return false;
        if (step.digest) target.preset = step;
        if (step.label) target.label = step.label;
        else if (step.do === "set") this.setValue(target, step.value ?? null);
        else target.hidden = step.do === "toggle" ? !target.hidden : step.do === "hide";
        return false;
    }

    // Leaving at the first arrow would put the other options out of the keyboard's reach.
    activate(part, isBrowsing) {
        if (isBrowsing && part.steps?.some((step) => ["goto", "back"].includes(step.do))) return;
        part?.steps?.some((step) => this.holds(step.if) && this.runStep(step));
    }
}
