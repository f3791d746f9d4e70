#include "app/sdl_input.h"

/* The right Alt is AltGr on most layouts, and types characters. */
static unsigned modifiers_of(unsigned state) {
    return (state & KMOD_SHIFT ? MOD_SHIFT : 0) | (state & KMOD_CTRL ? MOD_CTRL : 0) |
           (state & KMOD_LALT ? MOD_ALT : 0);
}

static Key named_key(SDL_Keycode code) {
    static const struct {
        SDL_Keycode code;
        Key key;
    } keys[] = {
        {SDLK_LEFT, KEY_LEFT},      {SDLK_RIGHT, KEY_RIGHT},        {SDLK_UP, KEY_UP},
        {SDLK_DOWN, KEY_DOWN},      {SDLK_HOME, KEY_HOME},          {SDLK_END, KEY_END},
        {SDLK_PAGEUP, KEY_PAGE_UP}, {SDLK_PAGEDOWN, KEY_PAGE_DOWN}, {SDLK_KP_ENTER, KEY_ENTER},
        {SDLK_KP_PLUS, '+'},        {SDLK_KP_MINUS, '-'},           {SDLK_KP_0, '0'},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
        if (keys[i].code == code)
            return keys[i].key;
    if (code >= SDLK_F1 && code <= SDLK_F12)
        return KEY_F1 + (Key)(code - SDLK_F1);
    return code >= SDLK_LCTRL && code <= SDLK_RGUI ? KEY_MODIFIER : 0;
}

/* Digits, and characters that ASCII lacks, go by their place on the keyboard, so that
 * shortcuts work on every layout. */
static Key key_of(SDL_Keysym keysym) {
    const SDL_Scancode place = keysym.scancode;
    if (keysym.sym & SDLK_SCANCODE_MASK)
        return named_key(keysym.sym);
    if (place >= SDL_SCANCODE_1 && place <= SDL_SCANCODE_0)
        return (Key) "1234567890"[place - SDL_SCANCODE_1];
    if (keysym.sym > 0x7f && place >= SDL_SCANCODE_A && place <= SDL_SCANCODE_Z)
        return 'a' + (Key)(place - SDL_SCANCODE_A);
    if (keysym.sym > 0x7f && place >= SDL_SCANCODE_MINUS && place <= SDL_SCANCODE_SLASH)
        return (Key) "-=[]\\#;'`,./"[place - SDL_SCANCODE_MINUS];
    return (Key)keysym.sym;
}

static bool read_key(const SDL_KeyboardEvent *event, InputEvent *input) {
    input->kind = event->type == SDL_KEYDOWN ? INPUT_KEY : INPUT_KEY_UP;
    input->key = key_of(event->keysym);
    if ((input->modifiers & MOD_SHIFT) && (input->key == '/' || input->key == '=')) {
        input->key = input->key == '/' ? '?' : '+';
        input->modifiers &= ~(unsigned)MOD_SHIFT;
    }
    return input->key != 0 && !(event->repeat && input->key >= KEY_MODIFIER);
}

static bool read_button(const SDL_MouseButtonEvent *event, InputEvent *input) {
    input->kind = event->type == SDL_MOUSEBUTTONDOWN ? INPUT_PRESS : INPUT_RELEASE;
    input->at = (Point){event->x, event->y};
    input->clicks = event->clicks;
    input->button = event->button == SDL_BUTTON_LEFT     ? BUTTON_LEFT
                    : event->button == SDL_BUTTON_MIDDLE ? BUTTON_MIDDLE
                                                         : BUTTON_RIGHT;
    return event->button <= SDL_BUTTON_RIGHT;
}

static bool read_text(InputKind kind, const char *text, int caret, InputEvent *input) {
    input->kind = kind;
    input->text = text;
    input->text_caret = caret > 0 ? caret : G_MAXINT; /* SDL says 0 when it does not know */
    input->modifiers &= ~(unsigned)MOD_CTRL; /* pressing that can make an input method commit */
    return g_utf8_validate(text, -1, NULL);
}

static Point pointer_position(void) {
    int x = 0, y = 0;
    SDL_GetMouseState(&x, &y);
    return (Point){x, y};
}

static bool read_event(const SDL_Event *event, InputEvent *input) {
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return read_key(&event->key, input);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return read_button(&event->button, input);
    case SDL_MOUSEMOTION:
        input->kind = INPUT_MOVE;
        input->at = (Point){event->motion.x, event->motion.y};
        return true;
    case SDL_MOUSEWHEEL:
        input->kind = INPUT_WHEEL;
        input->at = pointer_position();
        input->wheel = (Point){event->wheel.preciseX, -event->wheel.preciseY};
        return true;
    case SDL_TEXTINPUT:
        return read_text(INPUT_TEXT, event->text.text, 0, input);
    case SDL_TEXTEDITING:
        return read_text(INPUT_PREEDIT, event->edit.text, event->edit.start, input);
    case SDL_TEXTEDITING_EXT:
        return read_text(INPUT_PREEDIT, event->editExt.text, event->editExt.start, input);
    case SDL_WINDOWEVENT:
        input->kind = INPUT_LEAVE;
        input->at = pointer_position();
        return event->window.event == SDL_WINDOWEVENT_LEAVE;
    default:
        return false;
    }
}

bool input_from_sdl(const SDL_Event *event, double units, unsigned *modifiers, InputEvent *input) {
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP)
        *modifiers = modifiers_of(event->key.keysym.mod);
    input->modifiers = *modifiers;
    const bool is_input = read_event(event, input);
    input->at = point_scale(input->at, 1 / units);
    return is_input;
}
