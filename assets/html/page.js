// Shows the flow in the page.

const stage = document.querySelector("main");
const bar = document.querySelector("nav");
const news = document.getElementById("news");
const backButton = document.getElementById("back");
const screenList = document.getElementById("screens");
const resetButton = document.getElementById("reset");
const modelText = document.getElementById("model").textContent;
const pristine = stage.cloneNode(true);

let flow;
let sections; // by the id of the screen
let elements; // by the id of the part
let readers; // a part's id to the parts whose texts show its value
let targets; // the parts that take input, in the order of Tab
let openDialogs;
let shownArrival;
let shownVisit;

const partOf = (element) => flow.parts.get(element?.closest(".part")?.dataset.id);
const bodyOf = (part) => elements.get(part.id).firstElementChild;
const controlOf = (part) => controls[part.control ?? "button"];
const currentSection = () => sections.get(flow.screen);

function setText(element, text) {
    if (element.textContent !== text) element.textContent = text;
}

function fillTexts(part, body) {
    for (const element of body.querySelectorAll("[data-pieces]")) {
        const pieces = JSON.parse(element.dataset.pieces);
        for (const id of partsNamedIn(pieces)) readers.set(id, (readers.get(id) ?? new Set()).add(part));
        if (element.matches("input, textarea")) element.placeholder = flow.fill(pieces);
        else setText(element, flow.fill(pieces));
    }
}

// A new body takes over the focus and the caret.
function showLook(part) {
    const variations = part.binds?.filter(({ sets }) => sets === "look") ?? [];
    const look = variations.reduceRight((sum, one) => sum * one.outcomes.length + (one.outcome ?? 0), 0);
    if (look === (part.look ?? 0)) return;
    const old = bodyOf(part).contains(document.activeElement) ? document.activeElement : undefined;
    const caret = old?.selectionStart === undefined ? undefined : [old.selectionStart, old.selectionEnd];
    const template = elements.get(part.id).querySelectorAll(":scope > template")[look];
    bodyOf(part).replaceWith(template.content.cloneNode(true));
    Object.assign(part, { look, shownLabel: undefined });
    controlOf(part).render?.(bodyOf(part), part);
    if (old) focusPart(part);
    if (caret?.[0]) document.activeElement.setSelectionRange?.(...caret);
}

function showLabel(part, body) {
    const runs = body.querySelector(".runs");
    if (runs && part.words !== undefined) {
        setText(runs, part.words);
        part.shownLabel = undefined;
    } else if (runs && part.label && part.label !== part.shownLabel) {
        // The exporter wrote this markup, with the user's text escaped.
        runs.innerHTML = part.shownLabel = part.label;
    }
    fillTexts(part, body);
    const hotspot = body.querySelector(".hotspot");
    if (hotspot && runs?.textContent) hotspot.ariaLabel = runs.textContent;
}

function showFault(part, body) {
    const field = body.querySelector(".control");
    body.querySelector(".fault")?.remove();
    field.ariaInvalid = part.fault ? "true" : null;
    field.removeAttribute("aria-describedby");
    if (!part.fault) return;
    const message = elements.get(part.line) ?? body.appendChild(document.createElement("span"));
    if (!elements.has(part.line)) Object.assign(message, { className: "fault", textContent: part.fault });
    field.setAttribute("aria-describedby", (message.id = `fault-${part.order}-${targets.indexOf(part)}`));
}

// Returns the words that have newly come to light, if any have.
function renderPart(part) {
    const element = elements.get(part.id);
    const before = element.hidden ? "" : element.querySelector(".runs")?.textContent;
    const wasHidden = element.hidden;
    showLook(part);
    const body = bodyOf(part);
    element.hidden = Boolean(part.hidden) && !flow.dialogs.includes(part.id);
    if (part.opacity !== undefined) body.style.opacity = part.opacity;
    if (part.angle !== undefined) body.style.rotate = `${part.angle}deg`;
    if (part.w !== undefined) element.style.width = `${part.w}px`;
    if (part.h !== undefined) element.style.height = `${part.h}px`;
    showLabel(part, body);
    if (part.required || part.email) showFault(part, body);
    controlOf(part).render?.(body, part);
    if (element.closest("[hidden]")) return "";
    const words = body.querySelector(".runs")?.textContent;
    return wasHidden ? element.textContent : words !== undefined && words !== before && !part.options ? words : "";
}

// What is not laid out as a stack is shrunk to the window's width.
function fit() {
    const room = stage.clientWidth - 2 * parseFloat(getComputedStyle(stage).paddingLeft);
    const shrink = (box, width, room) => {
        const zoom = Math.min(room / parseFloat(width), 1);
        box.style.zoom = zoom;
        box.style.setProperty("--zoom", zoom);
    };
    if (!currentSection().matches(".fluid")) shrink(currentSection(), currentSection().style.width, room);
    for (const { frame } of openDialogs)
        if (!frame.matches(".stack")) shrink(frame, frame.style.width, innerWidth - 32);
}

function closeDialog() {
    const { dialog, frame, place, opener } = openDialogs.pop();
    dialog.close();
    dialog.remove();
    place.replaceWith(frame);
    frame.style.zoom = "";
    flow.changed.add(partOf(frame));
    opener?.focus({ preventScroll: true });
}

function openDialog(id) {
    const [dialog, frame, place] = [document.createElement("dialog"), elements.get(id), new Comment()];
    openDialogs.push({ id, dialog, frame, place, opener: document.activeElement });
    frame.replaceWith(place);
    frame.hidden = false;
    dialog.ariaLabel = frame.dataset.title;
    dialog.append(frame);
    stage.append(dialog);
    dialog.showModal();
}

// Returns whether a dialog has opened.
function showDialogs() {
    while (openDialogs.some(({ id }, i) => id !== flow.dialogs[i])) closeDialog();
    const opening = flow.dialogs.slice(openDialogs.length);
    opening.forEach(openDialog);
    return opening.length > 0;
}

function showScreen() {
    const section = currentSection();
    backButton.disabled = flow.trail.length === 0;
    screenList.value = flow.screen;
    document.title = section.ariaLabel;
    if (shownVisit === flow.visits) return;
    const isNew = section.hidden;
    for (const each of sections.values()) each.hidden = each !== section;
    section.classList.toggle("arriving", isNew && shownVisit !== undefined);
    shownVisit = flow.visits;
    section.focus({ preventScroll: true });
    if (isNew) scrollTo(0, 0);
    for (const element of section.querySelectorAll(".rows")) flow.changed.add(partOf(element));
}

function render(isQuiet) {
    const hasArrived = shownArrival !== flow.arrivals;
    const hasOpened = hasArrived && showDialogs();
    if (hasArrived) showScreen();
    for (const part of [...flow.changed]) for (const reader of readers.get(part.id) ?? []) flow.changed.add(reader);
    const words = [...flow.changed].filter((part) => elements.has(part.id)).map(renderPart);
    flow.changed.clear();
    if (hasArrived) fit();
    shownArrival = flow.arrivals;
    shutWhatIsCovered();
    if (hasOpened) focusPart(openTargets()[0]);
    const said = words.map((text) => text.trim()).filter(Boolean).slice(0, 5).join(". ");
    news.textContent = isQuiet || hasArrived ? "" : said;
}

function loadFlow() {
    const byKey = (selector, key) =>
        new Map([...stage.querySelectorAll(selector)].map((found) => [found.dataset[key], found]));
    stage.replaceChildren(...pristine.cloneNode(true).children);
    flow = new Flow(JSON.parse(modelText));
    sections = byKey("section", "screen");
    elements = byKey(".part", "id");
    readers = new Map();
    targets = [...flow.parts.values()].filter((part) => part.order).sort((a, b) => a.order - b.order);
    openDialogs = [];
    shownArrival = shownVisit = undefined;
    bar.hidden = false;
    backButton.hidden = screenList.hidden = sections.size < 2;
}

