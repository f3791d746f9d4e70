#include "interact/play/templates.h"

#include "interact/names.h"
#include "interact/placeholders.h"
#include "scene/variables/variables.h"

typedef struct {
    Id object;
    Template template; /* all zero while the property has no placeholders */
    const Property *property;
    bool is_due;
} Filling;

/* A widget or a variable that texts use. */
typedef struct {
    Id id;
    uint32_t revision;
    GHashTable *fillings;
} Subject;

typedef struct {
    Id follower, leader;
} Following;

struct Templates {
    Scene *scene;
    GHashTable *fillings; /* an object's Id to a GPtrArray of them */
    GHashTable *subjects; /* by Id */
    GPtrArray *due;
    GArray *followings;
};

static void filling_free(void *filling) {
    template_finish(&((Filling *)filling)->template);
    g_free(filling);
}

static void subject_free(void *subject) {
    g_hash_table_unref(((Subject *)subject)->fillings);
    g_free(subject);
}

static void free_array(void *array) {
    g_ptr_array_unref(array);
}

static void make_due(Templates *templates, Filling *filling) {
    if (!filling->is_due)
        g_ptr_array_add(templates->due, filling);
    filling->is_due = true;
}

static Filling *filling_for(Templates *templates, Id id, const Property *property) {
    GPtrArray *own = g_hash_table_lookup(templates->fillings, GUINT_TO_POINTER(id));
    if (!own)
        g_hash_table_insert(templates->fillings, GUINT_TO_POINTER(id),
                            own = g_ptr_array_new_with_free_func(filling_free));
    for (guint i = 0; i < own->len; i++)
        if (((Filling *)own->pdata[i])->property == property)
            return own->pdata[i];
    g_ptr_array_add(own, g_memdup2(&(Filling){id, .property = property}, sizeof(Filling)));
    return own->pdata[own->len - 1];
}

static void subscribe(Templates *templates, Filling *filling, size_t index) {
    const Id id = scene_node(templates->scene, index)->id;
    Subject *subject = g_hash_table_lookup(templates->subjects, GUINT_TO_POINTER(id));
    if (!subject) {
        subject = g_memdup2(
            &(Subject){id, scene_revision(templates->scene, index), g_hash_table_new(NULL, NULL)},
            sizeof *subject);
        g_hash_table_insert(templates->subjects, GUINT_TO_POINTER(id), subject);
    }
    g_hash_table_add(subject->fillings, filling);
}

/* `literal` is a text of the object that is to be left as it is, or NULL. */
static void find_in_object(Templates *templates, size_t index, const char *literal) {
    Scene *scene = templates->scene;
    for (const Property *p = object_type(scene_object(scene, index))->properties; p->name; p++) {
        if (!is_template(scene, index, p) || scene_get(scene, index, p).text == literal)
            continue;
        Filling *filling = filling_for(templates, scene_node(scene, index)->id, p);
        filling->template = template_of(scene, index, p);
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        for (guint i = 0; i < filling->template.places->len; i++)
            placeholders_list_names(filling->template.places->pdata[i], names);
        for (guint i = 0; i < names->len; i++) {
            const size_t subject = scene_look_up(scene, index, names->pdata[i]);
            if (subject != SCENE_NONE)
                subscribe(templates, filling, subject);
        }
        make_due(templates, filling);
    }
}

Templates *templates_new(Scene *scene) {
    Templates *templates = g_new(Templates, 1);
    *templates = (Templates){scene, g_hash_table_new_full(NULL, NULL, NULL, free_array),
                             g_hash_table_new_full(NULL, NULL, NULL, subject_free),
                             g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(Following))};
    for (size_t i = 0; i < scene_count(scene); i++) {
        find_in_object(templates, i, NULL);
        const char *followed = name_followed_by(scene_object(scene, i));
        const size_t leader = *followed ? scene_look_up(scene, i, followed) : SCENE_NONE;
        if (leader != SCENE_NONE)
            g_array_append_vals(
                templates->followings,
                &(Following){scene_node(scene, i)->id, scene_node(scene, leader)->id}, 1);
    }
    return templates;
}

void templates_free(Templates *templates) {
    g_hash_table_unref(templates->fillings);
    g_hash_table_unref(templates->subjects);
    g_ptr_array_unref(templates->due);
    g_array_unref(templates->followings);
    g_free(templates);
}

void templates_set_label(Templates *templates, size_t index, const char *text, bool is_literal) {
    Scene *scene = templates->scene;
    const GPtrArray *own =
        g_hash_table_lookup(templates->fillings, GUINT_TO_POINTER(scene_node(scene, index)->id));
    for (guint i = 0; own && i < own->len; i++) {
        Template *template = &((Filling *)own->pdata[i])->template;
        if (template->property)
            template_apply(template, scene, index, NULL, NULL);
        template_finish(template);
    }
    const DynLabel label = label_of(scene_edit_object(scene, index));
    label_set_text(label, text);
    const DrawContext context = scene_context(scene, index);
    find_in_object(templates, index, is_literal ? label_layout(label, &context).text : NULL);
}

/* A password is not followed, or its digits would show elsewhere. */
static void follow(Scene *scene, size_t follower, size_t leader) {
    const double value = scalar_to_number(scene_value(scene, leader));
    if (!scene_holds_secret(scene, leader) && !isnan(value) &&
        value != scalar_to_number(scene_value(scene, follower)))
        scene_set_value(scene, follower, (Scalar){SCALAR_NUMBER, .number = value});
}

static void notice_changes(Templates *templates) {
    GHashTableIter subjects, fillings;
    g_hash_table_iter_init(&subjects, templates->subjects);
    for (void *each = NULL; g_hash_table_iter_next(&subjects, NULL, &each);) {
        Subject *subject = each;
        const uint32_t revision =
            scene_revision(templates->scene, scene_find(templates->scene, subject->id));
        if (revision == subject->revision)
            continue;
        subject->revision = revision;
        g_hash_table_iter_init(&fillings, subject->fillings);
        for (void *filling = NULL; g_hash_table_iter_next(&fillings, &filling, NULL);)
            make_due(templates, filling);
    }
}

typedef struct {
    Scene *scene;
    size_t user;
} User;

static char *value_for(void *context, const char *text, const Placeholder *place) {
    (void)text;
    const User *user = context;
    return placeholder_value(user->scene, user->user, place);
}

/* Fills the widgets, whose options may be values and so matter on every screen; or else the rest.
 */
static void fill_due(Templates *templates, bool of_widgets) {
    Scene *scene = templates->scene;
    size_t first = 0, end = 0;
    scene_shown_range(scene, &first, &end);
    notice_changes(templates);
    guint waiting = 0;
    for (guint i = 0; i < templates->due->len; i++) {
        Filling *filling = templates->due->pdata[i];
        const size_t index = scene_find(scene, filling->object);
        const bool is_option =
            filling->property->kind == PROPERTY_TEXTS && is_widget_at(scene, index);
        filling->is_due = of_widgets ? !is_option : is_option || index < first || index >= end;
        if (filling->is_due)
            templates->due->pdata[waiting++] = filling;
        else if (filling->template.property)
            template_apply(&filling->template, scene, index, value_for, &(User){scene, index});
    }
    g_ptr_array_set_size(templates->due, (int)waiting);
}

void templates_fill(Templates *templates) {
    for (guint i = 0; i < templates->followings->len; i++) {
        const Following following = g_array_index(templates->followings, Following, i);
        follow(templates->scene, scene_find(templates->scene, following.follower),
               scene_find(templates->scene, following.leader));
    }
    fill_due(templates, true);
    fill_due(templates, false);
}
