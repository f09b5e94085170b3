#include "cli/support/output.h"

#include "core/base/pending.h"

bool folder_open(Folder *folder, const Session *session, const char *usual,
                 const char *const *names, int count, Error *error) {
    *folder = (Folder){session_output(session, usual), ARENA_NEW(session->arena, Outfile *, count),
                       count};
    pending_hold();
    for (int i = 0; i < count; i++) {
        folder->files[i] =
            outfile_open(arena_format(session->arena, "%s/%s", folder->path, names[i]), error);
        if (folder->files[i])
            continue;
        while (i--)
            outfile_discard(folder->files[i]);
        return false;
    }
    return true;
}

bool folder_commit(Folder *folder, Error *error) {
    bool committed = true;
    for (int i = 0; i < folder->count; i++) {
        if (committed)
            committed = outfile_commit(folder->files[i], error);
        else
            outfile_discard(folder->files[i]);
    }
    return committed && pending_publish(error);
}
