
// Shows the flow in the page, and gives it the user's clicks and keys. Which target they reach is
// decided as in src/interact/targets.c.

const stage = document.querySelector("main");
const backButton = document.getElementById("back");
const screenList = document.getElementById("screens");
const resetButton = document.getElementById("reset");
const pristine = stage.cloneNode(true);

const FLASH = { duration: 700, easing: "ease-in", pseudoElement: "::after" };
const FLASH_LIMIT = 200;

let flow;
let sections; // by the id of the screen
let elements; // by the id of the part
let shownVisit;
let shownParts;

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

// Returns whether any of them has braces.
function fillTexts(body) {
    const all = [];
    for (const runs of body.querySelectorAll(".runs")) {
        const source = sourceOf(runs, () => [...runs.children].map((run) => run.textContent));
        flow.fillPieces(source).forEach((text, i) => setText(runs.children[i], text));
        all.push(...source);
    }
    for (const name of ["placeholder", "aria-label"])
        for (const element of body.querySelectorAll(`[${name}]:not(.hotspot)`)) {
            const attribute = element.getAttributeNode(name);
            all.push(sourceOf(attribute, () => attribute.value));
            attribute.value = flow.fill(all.at(-1));
        }
    return all.some((text) => text.includes("{"));
}

function renderPart(part) {
    const element = elements.get(part.id);
    const body = bodyOf(part);
    element.hidden = Boolean(part.hidden);
    if (part.label) {
        // The exporter wrote this markup, with the user's text escaped.
        const runs = body.querySelector(".runs");
        runs.innerHTML = part.label;
        sources.delete(runs);
        delete part.label;
    }
    const isTemplate = fillTexts(body) || part.options?.some((text) => text.includes("{"));
    const hotspot = body.querySelector(".hotspot");
    if (hotspot) hotspot.ariaLabel = element.textContent.trim().slice(0, 100) || "Link";
    controlOf(part).render?.(body, part);
    const isSettled = !isTemplate && !(part.options && element.closest("[hidden]"));
    part.rendered = isSettled ? stateOf(part) : undefined;
}

function stateOf({ hidden, value, selected }) {
    return `${hidden} ${selected} ${value}`;
}

function fit() {
    const section = currentSection();
    const room = stage.getBoundingClientRect();
    const { width, height } = section.style;
    const scale = Math.min(room.width / parseFloat(width), room.height / parseFloat(height));
    section.style.scale = Math.min(scale, 1);
}

function render() {
    flow.refresh();
    if (shownVisit !== flow.visits) {
        shownVisit = flow.visits;
        if (stage.contains(document.activeElement)) document.activeElement.blur();
        for (const [id, section] of sections) section.hidden = id !== flow.screen;
        shownParts = [...currentSection().querySelectorAll(".part")].map(partOf);
        backButton.disabled = flow.trail.length === 0;
        screenList.value = flow.screen;
        fit();
    }
    for (const part of shownParts)
        if (part.label || part.rendered !== stateOf(part)) renderPart(part);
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
    let cover = 0;
    for (const element of document.elementsFromPoint(x, y)) {
        const target = partOf(element.closest(".target"));
        if (target) return cover <= target.area ? target : undefined;
        if (element.closest(".cover")) cover = Math.max(cover, partOf(element).area);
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

// Asking the browser is slow in a crowded screen, so it is asked only if something is in the way.
function isUncovered(part) {
    const [x, y] = [part.x + part.width / 2, part.y + part.height / 2];
    const isInTheWay = (one) =>
        x >= one.x && x <= one.x + one.width && y >= one.y && y <= one.y + one.height;
    if (!shownParts.slice(shownParts.indexOf(part) + 1).some(isInTheWay)) return true;
    const box = bodyOf(part).getBoundingClientRect();
    return targetAt(box.x + box.width / 2, box.y + box.height / 2) === part;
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
    for (const part of targetsInOrder().slice(0, FLASH_LIMIT).filter(isUncovered))
        bodyOf(part).animate({ opacity: [1, 0] }, FLASH);
}

// Input.

function react(part, { value, activated, browsed, submitted }) {
    if (value !== undefined) flow.setValue(part, value);
    if (activated) flow.activate(part, browsed);
    if (submitted)
        flow.activate(targetsInOrder().find((one) => one.control === "button" && one.steps));
    part.rendered = undefined; // the browser may have changed its input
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
let dragged;

// Pointer events, since a finger's drag makes no mouse events.
stage.addEventListener("pointerdown", (event) => {
    const part = partOf(event.target);
    dragged = part && !part.disabled && controlOf(part).release ? part : undefined;
});

document.addEventListener("pointerup", () => {
    if (dragged) react(dragged, controlOf(dragged).release());
    dragged = undefined;
});

stage.addEventListener("mousedown", (event) => {
    if (event.target.closest("option")) return;
    pressed = pointedTarget(event);
    if (!pressed) document.activeElement.blur();
    else if (event.defaultPrevented) focusPart(pressed);
});

stage.addEventListener("click", (event) => {
    if (event.target.closest("select, [type=range]")) return; // whose clicks may end anywhere
    const isKey = event.detail === 0;
    const part = isKey ? partOf(event.target) : pointedTarget(event);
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
