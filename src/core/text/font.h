// The one font, Gentium Book Plus, as a TrueType file. It is built in because a system's fonts
// would change a picture from one machine to the next.
#pragma once

extern const unsigned char font_file[];
