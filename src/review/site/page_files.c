#include "review/page_files.h"

#include "base/embed.h"

EMBED_TABLE(page_bundle, "src/review/page", PAGE_NAMES, "");
extern const char page_bundle[];

bool page_file_next(PageFile *file) {
    const char *name = embedded_next(page_bundle, file->name);
    if (name)
        *file = (PageFile){name, embedded_text(name), strlen(embedded_text(name))};
    return name;
}
