#include "output/formats.h"

#include "base/array.h"

const tmxi_format *tmxi_format_at(size_t index) {
    static const tmxi_format formats[] = {{"json", tmxi_write_json}};
    return index < TMXI_COUNT(formats) ? &formats[index] : NULL;
}
