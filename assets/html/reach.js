// Gives the flow the user's clicks and keys. The exporter has worked out the order of Tab, what
// covers what, and each field's buttons.

const FLASH = { duration: 700, easing: "ease-in", pseudoElement: "::after" };
const FLASH_LIMIT = 200;

const liveRoot = () => openDialogs.at(-1)?.dialog ?? currentSection();
const isDisabled = (part) => bodyOf(part).classList.contains("disabled");

function isShown(id) {
    const element = elements.get(id);
    return liveRoot().contains(element) && !element.closest("[hidden]");
}

function isOpen(part) {
    const covers = [...(part.partlyUnder ?? []), ...(part.whollyUnder ?? [])];
    return part.order && isShown(part.id) && !isDisabled(part) && !covers.some(isShown);
}

const openTargets = () => targets.filter(isOpen);

function shutWhatIsCovered() {
    for (const part of targets) if (part.whollyUnder) bodyOf(part).inert = part.whollyUnder.some(isShown);
    const focused = partOf(document.activeElement);
    if (focused?.order && !isOpen(focused)) currentSection().focus({ preventScroll: true });
}

// Undefined if there is none, or if something larger or sticky lies over it.
function targetAt(x, y) {
    let cover = 0;
    for (const element of document.elementsFromPoint(x, y)) {
        const target = partOf(element.closest(".target"));
        if (target) return cover <= target.area ? target : undefined;
        if (element.closest(".sticky, dialog")) return undefined;
        if (element.closest(".cover")) cover = Math.max(cover, partOf(element).area ?? 0);
    }
    return undefined;
}

function focusPart(part, options) {
    const items = part && bodyOf(part).querySelectorAll("[type=radio], [role=tab]");
    const item = part && (items[Math.max(part.selected, 0)] ?? bodyOf(part).querySelector(".control"));
    item?.focus(options);
}

// After the last target comes the bar, so that only a dialog holds the keyboard.
function stepFocus(event) {
    const order = event.shiftKey ? [...targets].reverse() : targets;
    const from = order.indexOf(partOf(document.activeElement));
    const next = order.slice(from + 1).find(isOpen);
    event.preventDefault();
    if (next || openDialogs.length > 0) focusPart(next ?? order.find(isOpen));
    else bar.querySelector(":enabled:not([hidden])").focus();
}

function flashHotspots() {
    for (const part of openTargets().slice(0, FLASH_LIMIT)) bodyOf(part).animate({ opacity: [1, 0] }, FLASH);
}

// A button that is disabled has no stand-in.
function buttonOf(field) {
    const buttons = (field.buttons ?? []).map((id) => flow.parts.get(id));
    const button = buttons.find((one) => isOpen(one) || (isShown(one.id) && isDisabled(one)));
    return button && !isDisabled(button) ? button : undefined;
}

// Marks the wrong fields of the button's form, and returns them.
function wrongFields(button) {
    const isLive = (field) => (field.required || field.email) && isShown(field.id) && !isDisabled(field);
    const wrong = targets.filter((field) => isLive(field) && flow.faultOf(field) && buttonOf(field) === button);
    for (const field of wrong) flow.mark(field);
    return wrong;
}

// Leaving at the first arrow would put the other options out of the keyboard's reach.
function react(part, { value, activated, browsed, submitted, typed }) {
    const runs = (trigger) => !(browsed && flow.leadsAway(part, trigger));
    const arrivals = flow.arrivals;
    flow.entries = 0;
    part.isBrowsed = browsed && activated && !runs("click");
    flow.changed.add(part); // the browser may have changed its input
    if (value !== undefined) {
        flow.setValue(part, value);
        if (runs("change")) flow.run(part, "change");
    }
    const pressed = submitted ? buttonOf(part) : activated && runs("click") ? part : undefined;
    const wrong = pressed && arrivals === flow.arrivals ? wrongFields(pressed) : undefined;
    if (wrong?.length === 0) flow.run(pressed, "click");
    for (const field of targets) if (field.fault) flow.mark(field);
    settle(typed);
    focusPart(wrong?.[0]);
}

let pressed;
let dragged;
let arrivalAtPress;

// Stops the browser's own response unless the pointer reaches the input that it is on. The second
// click of a double click is not meant for what the first one has brought up.
function pointedTarget(event) {
    const found = flow.arrivals === arrivalAtPress ? targetAt(event.clientX, event.clientY) : undefined;
    const part = found && !isDisabled(found) ? found : undefined;
    if (!part || part !== partOf(event.target)) event.preventDefault();
    return part;
}

// Pointer events, since a finger's drag makes no mouse events.
stage.addEventListener("pointerdown", (event) => {
    const part = partOf(event.target);
    dragged = part && !isDisabled(part) && !part.nudges && controlOf(part).release ? part : undefined;
});

document.addEventListener("pointerup", () => {
    if (dragged) react(dragged, controlOf(dragged).release());
    dragged = undefined;
});

stage.addEventListener("mousedown", (event) => {
    if (event.detail <= 1) arrivalAtPress = flow.arrivals;
    if (event.target.closest("option") || event.target.matches(".scrolls, dialog")) return;
    pressed = pointedTarget(event);
    if (pressed?.nudges) event.preventDefault(); // its input takes no pointer, so would lose focus
    if (!pressed && flow.arrivals === arrivalAtPress) document.activeElement.blur();
    else if (event.defaultPrevented) focusPart(pressed, { preventScroll: true });
});

stage.addEventListener("click", (event) => {
    if (event.target.closest("select, [type=range]")) return; // whose clicks may end anywhere
    const isKey = event.detail === 0;
    const part = isKey ? partOf(event.target) : pointedTarget(event);
    if (!part && flow.arrivals === arrivalAtPress) flashHotspots();
    else if (part && controlOf(part).click && (isKey || part === pressed || event.target.matches(".scrolls")))
        react(part, controlOf(part).click(part, event, bodyOf(part)));
});

stage.addEventListener("input", (event) => {
    const part = partOf(event.target);
    if (controlOf(part).input) react(part, controlOf(part).input(part, event.target));
});

// The browser asks this for Esc, and for a phone's own Back.
stage.addEventListener(
    "cancel",
    (event) => {
        event.preventDefault();
        flow.close();
        settle();
    },
    true,
);

document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.altKey || event.metaKey || event.isComposing) return;
    if (event.target.closest("nav")) return;
    if (event.key === "Tab") return stepFocus(event);
    const part = partOf(event.target);
    const reaction = part && controlOf(part).key?.(part, event.key, bodyOf(part));
    if (!reaction) return;
    event.preventDefault();
    const arrivals = flow.arrivals;
    react(part, reaction);
    if (flow.arrivals === arrivals && part.control === "choices") focusPart(part);
});

