// A proof's figures, as JSON.
#pragma once

#include "core/base/json.h"
#include "measure/proof/proof.h"

#include <stdio.h>

void proof_write_fk_tests(FILE *stream, const Proof *proof);
void proof_write_joint_errors(FILE *stream, const Proof *proof);
void proof_write_footfalls(FILE *stream, const Proof *proof);
void proof_write_sound(FILE *stream, const Proof *proof);
// Every row of every table.
void proof_write_claims(FILE *stream, const Proof *proof);
// The same, as fields of an open object.
void proof_add_claims(Json *json, const Proof *proof);
