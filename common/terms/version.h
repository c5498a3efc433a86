#pragma once

#define PACMATES_VERSION "2.0.0"
