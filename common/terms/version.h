#pragma once

#define PACMATES_VERSION "1.0.0"
