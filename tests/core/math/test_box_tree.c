#include "support/unit.h"

#include "core/math/box_tree.h"

enum { MOST_BOXES = 300 };

// On a coarse grid, so that many touch or are the same. One in ten is empty.
static Aabb dice_box(Dice *dice) {
    Vec3 low = {dice_below(dice, 12), dice_below(dice, 3), dice_below(dice, 12)};
    Vec3 size = {dice_below(dice, 4), dice_below(dice, 2), dice_below(dice, 4)};
    return dice_below(dice, 10) ? (Aabb){low, vec_add(low, size)} : AABB_EMPTY;
}

static void it_finds_what_trying_every_box_finds(void **state) {
    (void)state;
    Dice dice = {.seed = 21};
    int met = 0;
    for (int count = 0; count <= MOST_BOXES; count += 1 + count / 4) {
        Aabb boxes[MOST_BOXES];
        for (int i = 0; i < count; i++)
            boxes[i] = dice_box(&dice);
        BoxTree *tree = box_tree_create(boxes, count);
        for (int round = 0; round < 50; round++) {
            Aabb box = dice_box(&dice);
            int found[MOST_BOXES], listed = box_tree_list(tree, &box, found), next = 0;
            for (int i = 0; i < count; i++)
                if (aabb_meet(&box, &boxes[i]))
                    assert_true(next < listed && found[next++] == i);
            assert_int_equal(next, listed);
            met += listed;
        }
        box_tree_destroy(tree);
    }
    assert_true(met > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_finds_what_trying_every_box_finds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
