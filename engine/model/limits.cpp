#include "model/limits.h"

#include "core/input_error.h"

namespace espalier::model {

void requireFileWithinLimit(std::size_t bytes)
{
    if (bytes > maxFileBytes)
        refuse({}, "the file is larger than the limit of " + grouped(maxFileBytes >> 20) + " MB");
}

} // namespace espalier::model
