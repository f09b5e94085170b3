// Prints the lines of golden.txt as this build finds them, and the kernels' name to standard error.
#include "exact/goldens.h"

#include <stdlib.h>
#include <string.h>

static bool read_way(char **words, Way *way) {
    static const char *const orders[] = {[ORDER_FORWARD] = "forward",
                                         [ORDER_BACKWARD] = "backward",
                                         [ORDER_SCATTERED] = "scattered"};
    way->scalar = !strcmp(words[0], "scalar");
    way->narrow = !strcmp(words[0], "narrow");
    way->threads = (int)strtol(words[1], NULL, 10);
    for (way->order = ORDER_FORWARD; way->order <= ORDER_SCATTERED; way->order++)
        if (!strcmp(words[2], orders[way->order]))
            return way->threads > 0 && (way->scalar || way->narrow || !strcmp(words[0], "vector"));
    return false;
}

int main(int count, char **arguments) {
    Way way;
    if (count != 4 || !read_way(arguments + 1, &way)) {
        fputs("Usage: hashes vector|narrow|scalar THREADS forward|backward|scattered\n", stderr);
        return 2;
    }
    const char *kernels = goldens_write(stdout, way);
    if (!kernels || fflush(stdout))
        return 2;
    fprintf(stderr, "%s\n", kernels);
    return 0;
}
