#pragma once
#include <generated.h>
#include <stdlib.h>

static_assert(sizeof(GREETING) == 4, "the define keeps its quotes and its space");
