// The ways in which the process can end early.
#pragma once

// From now on, exhausted memory and the signals that ask a process to stop remove its unfinished
// files before it ends.
void signals_install_handlers(void);
