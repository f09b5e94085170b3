// The one place of the version. The packaging scripts read this line.
#pragma once

#define DOWEL_VERSION "0.2.0"
