/* Saves the editor's work, and asks the questions that keep any of it from being lost. */
#include "client/mazetool/editor/editor.h"

#include "client/mazetool/editor/pick.h"
#include "common/base/text.h"

/* Asks about a file. The question is put after the file's name. */
static Action ask(Editor *editor, const Document *document, const char *title, const char *question,
                  const char *yes, const char *no)
{
    Phrase text = phrase_format("%s %s", document->name, question);
    return prompt_ask(&editor->page, title, text.text, yes, no);
}

static bool write_file(Editor *editor, Document *document)
{
    Problem problem;
    if (!document_save(document, &editor->sketch.rows, &problem)) {
        editor_say(editor, WARNING, "Not saved: %.200s. Press %s to save under another name.",
                   problem.text, keymap_key_name(KEYS_EDITOR, ACTION_SAVE_AS).text);
        return false;
    }
    draft_drop(&editor->draft);
    editor_say(editor, NOTICE, "Saved %s", document->path.text);
    return true;
}

bool editor_save_as(Editor *editor)
{
    char typed[PATH_MAX] = "";
    Path folder = path_beside(editor->document.path.text, "");
    Problem problem;
    Phrase question = phrase_format("Type a name, for a file in %.400s", folder.text);
    if (!prompt_text(&editor->page, "Save as", question.text, typed, sizeof typed))
        return false;
    Document other = {0};
    if (!document_name(&other, pick_path(folder.text, typed).text, &problem)) {
        editor_say(editor, WARNING, "Not saved: %s.", problem.text);
        return false;
    }
    bool saved = (other.contents.length == 0 ||
                  ask(editor, &other, "Save as", "is there already. Replace it?", "replace it",
                      "leave it") == ACTION_YES) &&
                 write_file(editor, &other);
    document_free(saved ? &editor->document : &other);
    if (saved)
        editor->document = other;
    return saved;
}

/* Returns the question to ask before the file is written over, or NULL. */
static const char *doubt_about(const Document *document)
{
    if (document_is_stale(document))
        return "has been changed by another program since you began. Write over that?";
    if (document->other_form)
        return "is written in another form. Saving rewrites it as plain rows of the characters "
               "that you see here, without any title, comment or numbered start. Rewrite it?";
    return NULL;
}

bool editor_save(Editor *editor)
{
    Document *document = &editor->document;
    const char *doubt = doubt_about(document);
    Action answer =
        doubt ? ask(editor, document, "Save", doubt, "rewrite it", "save under another name")
              : ACTION_YES;
    if (answer == ACTION_YES)
        return write_file(editor, document);
    return answer == ACTION_NO && editor_save_as(editor);
}

bool editor_may_leave(Editor *editor)
{
    if (!editor_has_changes(editor))
        return true;
    Action answer = ask(editor, &editor->document, "Quit",
                        "has changes that are not saved. Save them?", "save", "drop them");
    return answer == ACTION_NO || (answer == ACTION_YES && editor_save(editor));
}

Action editor_offer_drafts(Editor *editor)
{
    Document *document = &editor->document;
    Draft *draft = &editor->draft;
    /* A draft that can't be deleted keeps its path, and would come up again. */
    for (Grid rows;
         !draft->path.text[0] && (rows = draft_find(document->path.text, draft)).tiles;) {
        /* The saved maze goes into the history first, so that undo leads back to it. */
        editor_begin(editor, grid_copy(document->rows.tiles ? &document->rows : &rows));
        sketch_replace(&editor->sketch, rows);
        editor->cursor = editor->viewport.centre = (Point){rows.width / 2, rows.height / 2};
        editor->drafted_revision = editor->sketch.revision;
        Action answer =
            editor_has_changes(editor)
                ? ask(editor, document, "Unsaved work",
                      "has changes that were never saved, which you see here. Go on with them?",
                      "go on", "drop them")
                : ACTION_NO;
        if (answer != ACTION_NO) {
            TEXT_COPY(document->base_digest, draft->base_digest);
            return answer;
        }
        draft_drop(draft);
    }
    draft_release(draft);
    return ACTION_NO;
}
