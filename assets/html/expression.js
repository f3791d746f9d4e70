// Evaluates the trees that src/object/expression/ parses. Each rule is that of operations.c or
// value.c, and tests/cases/expressions.json runs through both.

const EXPRESSION_TEXT_LIMIT = 10000;

function clamp(number, a, b) {
    return Math.min(Math.max(number, Math.min(a, b)), Math.max(a, b));
}

function rounded(number, places) {
    let scale = 1;
    for (let i = 0; i < places; i++) scale *= 10;
    const scaled = Math.abs(number) * scale;
    if (scaled >= 2 ** 52) return number;
    const result = Math.round(scaled + Math.min(scaled * 2 ** -50, 0.001)) / scale;
    return number < 0 ? 0 - result : result;
}

function fixed(number, places) {
    return rounded(clamp(number, -1e15, 1e15), places).toFixed(places);
}

// A value is a flag, a number, a text, or null for none. Any converts to any other.

function toText(value) {
    if (typeof value === "boolean") return value ? "yes" : "no";
    if (typeof value === "number") return fixed(value, 3).replace(/\.?0{0,3}$/, "");
    return value ?? "";
}

function toFlag(value) {
    return !["", "no", "false", "0"].includes(toText(value));
}

function toNumber(value) {
    if (typeof value !== "string") return Number(value);
    const isDecimal = /^ *[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)? *$/i.test(value);
    return isDecimal && Number.isFinite(Number(value)) ? Number(value) : NaN;
}

function isEmail(text) {
    return /^ *[^ \t\n,@]+@[^ \t\n,@.]+(\.[^ \t\n,@.]+)+ *$/.test(text);
}

const OPERATIONS = (() => {
    const amount = (value) => toNumber(value) || 0;
    const either = (kind, a, b) => typeof a === kind || typeof b === kind;
    const places = (value) => Math.trunc(clamp(amount(value ?? 0), 0, 9));
    const compareNumbers = (a, b) =>
        Math.abs(a - b) <= 1e-14 * Math.max(Math.abs(a), Math.abs(b), 1) ? 0 : a < b ? -1 : 1;
    // A script's own order is that of UTF-16, which puts emoji before some letters.
    const bytes = (text) => String.fromCharCode(...new TextEncoder().encode(text).slice(0, 5e4));
    const compareTexts = (a, b) => (a === b ? 0 : bytes(a) < bytes(b) ? -1 : 1);
    const equal = (a, b) => {
        if (either("boolean", a, b)) return toFlag(a) === toFlag(b);
        if (either("number", a, b)) return compareNumbers(toNumber(a), toNumber(b)) === 0;
        return toText(a) === toText(b);
    };
    const order = (a, b) =>
        typeof a === "string" && typeof b === "string" && Number.isNaN(toNumber(a) + toNumber(b))
            ? compareTexts(a, b)
            : compareNumbers(amount(a), amount(b));
    const join = (text) => ([...text].length > EXPRESSION_TEXT_LIMIT ? undefined : text);
    return {
        or: (a, b) => toFlag(a) || toFlag(b),
        and: (a, b) => toFlag(a) && toFlag(b),
        not: (a) => !toFlag(a),
        "==": equal,
        "!=": (a, b) => !equal(a, b),
        "<=": (a, b) => order(a, b) <= 0,
        "<": (a, b) => order(a, b) < 0,
        ">=": (a, b) => order(a, b) >= 0,
        ">": (a, b) => order(a, b) > 0,
        "+": (a, b) =>
            either("string", a, b) ? join(toText(a) + toText(b)) : amount(a) + amount(b),
        "-": (a, b) => (b === undefined ? 0 - amount(a) : amount(a) - amount(b)),
        "*": (a, b) => amount(a) * amount(b),
        "/": (a, b) => amount(a) / amount(b),
        "%": (a, b) => amount(a) % amount(b),
        if: (condition, a, b) => (toFlag(condition) ? a : b),
        length: (text) => [...toText(text)].length,
        contains: (text, part) => toText(text).includes(toText(part)),
        is_email: (text) => isEmail(toText(text)),
        number: amount,
        round: (number, to) => rounded(amount(number), places(to)),
        fixed: (number, to) => fixed(amount(number), places(to)),
        min: (...all) => Math.min(...all.map(amount)),
        max: (...all) => Math.max(...all.map(amount)),
    };
})();

// The tree's value; undefined if it is refused, since a text grew too long.
function evaluate(tree, lookUp) {
    if (!Array.isArray(tree)) return typeof tree === "object" ? (lookUp(tree) ?? null) : tree;
    const operands = tree.slice(1).map((operand) => evaluate(operand, lookUp));
    if (operands.includes(undefined)) return undefined;
    const result = OPERATIONS[tree[0]](...operands);
    return typeof result === "number" && !Number.isFinite(result) ? null : result;
}
