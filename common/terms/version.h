#pragma once

#define PACMATES_VERSION "3.0.0"
