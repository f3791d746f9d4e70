
// The inputs that stand for each role of widget. A control has any of these:
//   render(body, part)         shows the part's value
//   input(part, element)       the browser has changed the input
//   click(part, event, body)   the pointer, or Space on a button, has clicked it
//   key(part, key, body)       a key went down; undefined leaves it to the browser
//   release()                  a drag that began on it has ended, wherever that was
// The last four give a reaction, as a widget's `event` does:
// { value, activated, browsed, submitted, typed }.

function showFace(body, index) {
    const faces = body.querySelectorAll(":scope > .face");
    const wanted = faces[index < 0 ? faces.length + index : index];
    for (const face of faces) if (face.hidden !== (face !== wanted)) face.hidden = face !== wanted;
}

function fractionOf({ value, min, max }) {
    return max === min ? 0 : (value - min) / (max - min);
}

function showFraction(body, part) {
    const last = body.querySelectorAll(":scope > .face").length - 1;
    showFace(body, Math.round(fractionOf(part) * last));
}

function snapped({ min, step }, value) {
    const steps = (value - min) / step;
    return step ? min + Math.sign(steps) * Math.round(Math.abs(steps)) * step : value;
}

function optionAfterKey(part, key, page) {
    const first = part.firstOption;
    const last = part.options.length - 1;
    const now = Math.max(part.selected, first - 1);
    const places = {
        Enter: now,
        " ": now,
        ArrowUp: now - 1,
        ArrowLeft: now - 1,
        ArrowDown: now + 1,
        ArrowRight: now + 1,
        PageUp: now - page,
        PageDown: now + page,
        Home: first,
        End: last,
    };
    if (last < first) return undefined;
    if (key in places) return clamp(places[key], first, last);
    return key.length > 2 ? undefined : optionForLetter(part, key, first, now);
}

let spelled = { word: "", at: 0 };

// Letters spell a word until there is a pause. One letter, again and again, steps through the
// options that start with it.
function optionForLetter(part, letter, first, now) {
    const start = spelled.part === part && Date.now() - spelled.at < 1000 ? spelled.word : "";
    spelled = { part, word: start + letter.toLowerCase(), at: Date.now() };
    const isOneLetter = new Set(spelled.word).size === 1;
    const prefix = isOneLetter ? letter.toLowerCase() : spelled.word;
    const matching = [...part.options.keys()].filter(
        (i) => i >= first && part.filledOptions[i].toLowerCase().startsWith(prefix),
    );
    return matching.find((i) => i >= now + isOneLetter) ?? matching[0] ?? now;
}

const presses = (key) => key === "Enter" || key === " ";

// A key that leads nowhere new does not run the steps, unless it is one that presses.
function chooseByKey(part, key, page) {
    const value = optionAfterKey(part, key, page);
    if (value === undefined) return undefined;
    const isNew = value !== part.selected && value >= part.firstOption;
    return { value: isNew ? value : undefined, activated: isNew || presses(key), browsed: !presses(key) };
}

function scrollToRow(rows, row, headingHeight) {
    const top = row.offsetTop - headingHeight;
    const bottom = row.offsetTop + row.offsetHeight - rows.clientHeight;
    rows.scrollTop = Math.min(Math.max(rows.scrollTop, bottom), top);
}

const button = {
    click: () => ({ activated: true }),
};

const controls = {
    button,

    textBox: {
        render(body, part) {
            const field = body.querySelector(".control");
            if (field.value !== part.value) field.value = part.value;
        },
        input: (part, field) => ({ value: field.value, typed: true }),
        click: () => ({ activated: true }),
        key: (part, key, body) =>
            key === "Enter" && body.querySelector("input") ? { submitted: true } : undefined,
    },

    checkBox: {
        render(body, part) {
            body.querySelector("input").checked = part.value;
            showFace(body, Number(part.value));
        },
        click: (part) => ({ value: !part.value, activated: true }),
        key: (part, key) => (key === "Enter" ? controls.checkBox.click(part) : undefined),
    },

    select: {
        render(body, part) {
            const select = body.querySelector("select");
            part.filledOptions.forEach((text, i) => setText(select.options[i], text));
            select.selectedIndex = part.selected;
        },
        input: (part, select) => ({ value: select.selectedIndex, activated: true }),
        // A browser says nothing if the option that was browsed to is then chosen from its list.
        key: (part, key) => (presses(key) && !part.isBrowsed ? undefined : chooseByKey(part, key, 10)),
    },

    slider: {
        render(body, part) {
            body.querySelector("input").value = part.value;
            body.classList.toggle("stepper", Boolean(part.nudges));
            showFraction(body, part);
        },
        input: (part, range) => ({ value: snapped(part, range.valueAsNumber) }),
        click({ value, nudges }, { clientX }, body) {
            const { left, width } = body.getBoundingClientRect();
            const nudge = nudges?.[Math.floor(((clientX - left) / width) * nudges.length)];
            return nudge ? { value: value + nudge, activated: true } : {};
        },
        release: () => ({ activated: true }),
        key(part, key) {
            const { value, min, max, step } = part;
            const stride = Math.sign(max - min) * Math.max(step, Math.abs(max - min) / 100);
            const target = {
                ArrowLeft: value - stride,
                ArrowDown: value - stride,
                ArrowRight: value + stride,
                ArrowUp: value + stride,
                PageDown: value - 10 * stride,
                PageUp: value + 10 * stride,
                Home: min,
                End: max,
            }[key];
            return target === undefined
                ? undefined
                : { value: snapped(part, target), activated: true };
        },
    },

    progress: {
        ...button,
        render(body, part) {
            body.querySelector("progress").value = fractionOf(part);
            showFraction(body, part);
        },
    },

    // A radio group, tabs, a list or a table.
    choices: {
        render(body, part) {
            const options = body.querySelectorAll(".option");
            const rows = body.querySelector(".rows");
            options.forEach((option, i) => {
                const radio = option.querySelector("input");
                if (radio) radio.checked = i === part.selected;
                else option.setAttribute("aria-selected", i === part.selected);
            });
            if (!rows) showFace(body, part.selected - options.length);
            else if (part.selected >= 0 && part.selected !== part.scrolledTo && rows.offsetParent) {
                const headingHeight = part.firstOption * options[0].offsetHeight;
                scrollToRow(rows, options[part.selected], headingHeight);
                part.scrolledTo = part.selected;
            }
        },
        click(part, { target }, body) {
            const value = [...body.querySelectorAll(".option")].indexOf(target.closest(".option"));
            return value >= part.firstOption ? { value, activated: true } : {};
        },
        key(part, key, body) {
            const row = body.querySelector(".rows .option");
            const page = row ? body.offsetHeight / row.offsetHeight - part.firstOption : Infinity;
            return chooseByKey(part, key, Math.max(Math.floor(page), 1));
        },
    },
};
