
// Shows the flow in the page, and gives it the user's clicks and keys. Which target they reach is
// decided as in src/interact/targets.c.

const stage = document.querySelector("main");
const backButton = document.getElementById("back");
const screenList = document.getElementById("screens");
const resetButton = document.getElementById("reset");
const pristine = stage.cloneNode(true);

let flow;
let sections; // by the id of the screen
let elements; // by the id of the part
let shownVisit;

// Each text as its author wrote it, before any {name} was filled in.
const sources = new WeakMap();

function sourceOf(key, read) {
    if (!sources.has(key)) sources.set(key, read());
    return sources.get(key);
}

function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
}

const partOf = (element) => flow.parts.get(element?.closest(".part")?.dataset.id);
const bodyOf = (part) => elements.get(part.id).firstElementChild;
const controlOf = (part) => controls[part.control ?? "button"];
const currentSection = () => sections.get(flow.screen);

// Showing.

function fillTexts(body) {
    for (const runs of body.querySelectorAll(".runs")) {
        const source = sourceOf(runs, () => [...runs.children].map((run) => run.textContent));
        flow.fillPieces(source).forEach((text, i) => setText(runs.children[i], text));
    }
    for (const name of ["placeholder", "aria-label"])
        for (const element of body.querySelectorAll(`[${name}]`)) {
            const attribute = element.getAttributeNode(name);
            attribute.value = flow.fill(sourceOf(attribute, () => attribute.value));
        }
}

function renderPart(element) {
    const part = partOf(element);
    const body = bodyOf(part);
    element.hidden = Boolean(part.hidden);
    if (part.label) {
        // The exporter wrote this markup, with the user's text escaped.
        const runs = body.querySelector(".runs");
        runs.innerHTML = part.label;
        sources.delete(runs);
        delete part.label;
    }
    fillTexts(body);
    const hotspot = body.querySelector(".hotspot");
    if (hotspot) hotspot.ariaLabel = element.textContent.trim() || "Link";
    controlOf(part).render?.(body, part);
}

function fit() {
    const section = currentSection();
    const room = stage.getBoundingClientRect();
    const { width, height } = section.style;
    section.style.scale = Math.min(room.width / parseFloat(width), room.height / parseFloat(height), 1);
}

function render() {
    flow.refresh();
    if (shownVisit !== flow.visits) {
        shownVisit = flow.visits;
        if (stage.contains(document.activeElement)) document.activeElement.blur();
        for (const [id, section] of sections) section.hidden = id !== flow.screen;
        backButton.disabled = flow.trail.length === 0;
        screenList.value = flow.screen;
        fit();
    }
    currentSection().querySelectorAll(".part").forEach(renderPart);
}

function reset() {
    const byKey = (selector, key) =>
        new Map([...stage.querySelectorAll(selector)].map((found) => [found.dataset[key], found]));
    stage.replaceChildren(...pristine.cloneNode(true).children);
    flow = new Flow(JSON.parse(document.getElementById("model").textContent));
    sections = byKey("section", "screen");
    elements = byKey(".part", "id");
    shownVisit = undefined;
    backButton.hidden = screenList.hidden = sections.size < 2;
    render();
}

// Targets.

// Undefined if there is none, or if something larger lies over it.
function targetAt(x, y) {
    stage.classList.add("probing");
    const stack = document.elementsFromPoint(x, y);
    stage.classList.remove("probing");
    let cover = 0;
    for (const element of stack) {
        const target = partOf(element.closest(".target"));
        if (target) return cover <= target.area ? target : undefined;
        if (element.closest(".body")) cover = Math.max(cover, partOf(element).area);
    }
    return undefined;
}

function targetsInOrder() {
    const stops = [...currentSection().querySelectorAll(".target")]
        .filter((element) => !element.closest("[hidden]") && !partOf(element).disabled)
        .map((element) => ({ part: partOf(element), row: partOf(element).y }));
    const inOrder = (a, b) => a.row - b.row || a.part.x - b.part.x;
    let lead;
    for (const stop of stops.sort(inOrder))
        if (lead && stop.part.y - lead.y <= Math.min(lead.height, stop.part.height) / 2)
            stop.row = lead.y;
        else lead = stop.part;
    return stops.sort(inOrder).map((stop) => stop.part);
}

function isUncovered(part) {
    const box = bodyOf(part).getBoundingClientRect();
    const found = targetAt(box.x + box.width / 2, box.y + box.height / 2);
    return found === part || (found?.steps && elements.get(part.id).matches(".by-ink"));
}

function focusPart(part) {
    const body = bodyOf(part);
    const items = body.querySelectorAll("[type=radio], [role=tab]");
    const item = items[Math.max(part.selected, 0)] ?? body.querySelector(".control");
    item.focus({ preventScroll: true });
}

// After the last target comes the bar, so that the keyboard is never trapped.
function stepFocus(event) {
    const order = targetsInOrder();
    if (event.shiftKey) order.reverse();
    const from = order.indexOf(partOf(document.activeElement));
    const next = order.slice(from + 1).find(isUncovered);
    event.preventDefault();
    if (next) focusPart(next);
    else resetButton.focus();
}

function flashHotspots() {
    for (const part of targetsInOrder().filter(isUncovered))
        bodyOf(part).animate(
            { outline: ["2px solid var(--accent)", "2px solid transparent"],
              backgroundColor: ["color-mix(in srgb, var(--accent) 18%, transparent)", "transparent"] },
            { duration: 700, easing: "ease-in", pseudoElement: "::after" },
        );
}

// Input.

function react(part, { value, activated, submitted }) {
    if (value !== undefined) flow.setValue(part, value);
    if (activated) flow.activate(part);
    if (submitted)
        flow.activate(targetsInOrder().find((one) => one.control === "button" && one.steps));
    render();
}

// Stops the browser's own response unless the pointer reaches the input that it is on.
function pointedTarget(event) {
    const found = targetAt(event.clientX, event.clientY);
    const part = found?.disabled ? undefined : found;
    if (!part || part !== partOf(event.target)) event.preventDefault();
    return part;
}

let pressed;

stage.addEventListener("mousedown", (event) => {
    if (event.target.closest("option")) return;
    pressed = pointedTarget(event);
    if (!pressed) document.activeElement.blur();
    else if (event.defaultPrevented) focusPart(pressed);
});

stage.addEventListener("click", (event) => {
    // A drag of a slider counts wherever it ends, and a key's click is nowhere.
    const isKey = event.detail === 0;
    const isDrag = pressed?.control === "slider" && pressed === partOf(event.target);
    const part = isKey || isDrag ? partOf(event.target) : pointedTarget(event);
    if (!part) flashHotspots();
    else if (controlOf(part).click && (isKey || part === pressed))
        react(part, controlOf(part).click(part, event.target, bodyOf(part)));
});

stage.addEventListener("input", (event) => {
    const part = partOf(event.target);
    if (controlOf(part).input) react(part, controlOf(part).input(part, event.target));
});

document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing) return;
    if (event.target.closest("nav")) return;
    if (event.key === "Tab") return stepFocus(event);
    const part = partOf(event.target);
    const reaction = part && controlOf(part).key?.(part, event.key, bodyOf(part));
    if (!reaction) return;
    event.preventDefault();
    const visit = flow.visits;
    react(part, reaction);
    if (flow.visits === visit && part.control === "choices") focusPart(part);
});

backButton.addEventListener("click", () => flow.goBack() && render());
screenList.addEventListener("change", () => flow.goTo(screenList.value) && render());
resetButton.addEventListener("click", reset);

reset();
new ResizeObserver(fit).observe(stage);
