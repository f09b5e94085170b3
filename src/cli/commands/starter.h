// The files that `dowel new` writes, as they were when Dowel was built. Each ends in a 0.
#pragma once

extern const char starter_film[], starter_gitignore[], starter_schema[];
