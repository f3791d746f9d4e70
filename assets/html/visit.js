// Keeps the flow in step with the browser's history, and has it outlast a reload.

const KEPT = ["value", "selected", "hidden", "words", "fault"];
const storageKey = `dyndraw ${location.pathname} ${modelText.length}`;

let depth = 0; // how many screens lie behind the browser's entry
let isGoingBack = false;

const addressOf = (screen) => `#${encodeURIComponent(sections.get(screen).ariaLabel)}`;
const screenAt = (address) => [...sections.keys()].find((screen) => addressOf(screen) === address);

// A browser may spell an address otherwise, and refuses storage and history in some settings.
function attempt(action) {
    try {
        return action();
    } catch {
        return undefined;
    }
}

const addressNow = () => attempt(() => `#${encodeURIComponent(decodeURIComponent(location.hash.slice(1)))}`);

// A label is kept as the place of the step that gave it, so that no markup comes out of storage.
function keepValues() {
    const labels = [...flow.parts.values()].flatMap(({ steps }) => steps ?? []).map(({ label }) => label);
    const kept = (part) => [...KEPT.map((key) => (part.secret && key === "value" ? "" : part[key])), part.label && labels.indexOf(part.label)];
    const parts = [...flow.parts.values()].map(kept);
    attempt(() => sessionStorage.setItem(storageKey, JSON.stringify({ parts, dialogs: flow.dialogs })));
}

function restoreValues() {
    const kept = attempt(() => JSON.parse(sessionStorage.getItem(storageKey)));
    const parts = [...flow.parts.values()];
    if (kept?.parts.length !== parts.length) return undefined;
    const steps = parts.flatMap((part) => part.steps ?? []);
    parts.forEach((part, i) => {
        KEPT.forEach((key, at) => (part[key] = kept.parts[i][at] ?? undefined));
        part.label = steps[kept.parts[i].at(-1)]?.label;
    });
    flow.update(parts);
    return kept.dialogs.filter((id) => elements.has(id));
}

function noteInHistory() {
    if (isGoingBack || !flow.screen) return;
    const state = (count) => ({ screen: [...flow.trail, flow.screen][count], trail: flow.trail.slice(0, count) });
    const address = (count) => (count > 0 || location.hash ? addressOf(state(count).screen) : undefined);
    if (flow.trail.length < depth) {
        isGoingBack = true;
        history.go(flow.trail.length - depth);
    } else if (flow.trail.length === depth && history.state?.screen !== flow.screen) {
        attempt(() => history.replaceState(state(depth), "", address(depth)));
    }
    while (depth < flow.trail.length) {
        depth++;
        attempt(() => history.pushState(state(depth), "", address(depth)));
    }
    depth = flow.trail.length;
}

function settle(isQuiet) {
    render(isQuiet);
    noteInHistory();
}

const isOurs = (state) => sections.has(state?.screen) && state.trail.every((screen) => sections.has(screen));

// An entry with no state is one whose address the reader has typed.
addEventListener("popstate", ({ state }) => {
    const screen = isOurs(state) ? state.screen : screenAt(addressNow());
    flow.entries = 0;
    if (isGoingBack) {
        isGoingBack = false;
    } else if (screen) {
        flow.trail = isOurs(state) ? state.trail : [...flow.trail, flow.screen];
        depth = flow.trail.length;
        flow.show(screen);
    }
    settle();
});

function command(action) {
    flow.entries = 0;
    action();
    settle();
}

function reset() {
    loadFlow();
    flow.show(flow.screen);
}

function start() {
    loadFlow();
    const isReturn = isOurs(history.state);
    const dialogs = isReturn ? restoreValues() : undefined;
    const screen = isReturn ? history.state.screen : (screenAt(addressNow()) ?? flow.screen);
    flow.trail = isReturn ? history.state.trail : [];
    depth = flow.trail.length;
    if (dialogs) Object.assign(flow, { screen, dialogs });
    else flow.show(screen);
    if (dialogs) flow.parts.get(screen).hidden = false;
    settle(true);
}

backButton.addEventListener("click", () => command(() => flow.goBack()));
screenList.addEventListener("change", () => command(() => flow.goTo(screenList.value)));
resetButton.addEventListener("click", () => command(reset));
addEventListener("pagehide", keepValues);
addEventListener("resize", fit);

start();
