#include "render/font.h"

#include "base/text.h"

/* A glyph is polylines, separated by spaces. A point is two hexadecimal digits: x from 0 to 6, and
 * y from 0 at the top of capitals, through 3 at the top of small letters, to the baseline at 9. A
 * point after ~ is the control point of a quadratic Bézier curve. */
static const char *const glyphs[] = {
    /*   */ "",
    /* ! */ "3036 3839",
    /* " */ "1013 5053",
    /* # */ "2119 5149 0363 0767",
    /* $ */ "62~5131~0103~0435~6567~6838~1807 303a",
    /* % */ "0861 0020220200 4767694947",
    /* & */ "6923~1212~1030~4042~4324~0507~0929~5965",
    /* ' */ "3033",
    /* ( */ "40~054b",
    /* ) */ "20~652b",
    /* * */ "3137 0266 6206",
    /* + */ "3238 0565",
    /* , */ "382b",
    /* - */ "1555",
    /* . */ "3839",
    /* / */ "1a50",
    /* 0 */ "30~0004 0405~0939~6965 6564~6030",
    /* 1 */ "123039 0969",
    /* 2 */ "01~1030~6062~64450969",
    /* 3 */ "01~1030~6062~642434~6466~6939~1908",
    /* 4 */ "595006 0666",
    /* 5 */ "5010040434~6466~6939~1908",
    /* 6 */ "5040~0005~0939~6966~6434~1405",
    /* 7 */ "006029",
    /* 8 */ "34~0402~0030~6062~6434~0407~0939~6967~6434",
    /* 9 */ "1929~6964~6030~0003~0535~5564",
    /* : */ "3334 3839",
    /* ; */ "3334 382b",
    /* < */ "620568",
    /* = */ "0464 0767",
    /* > */ "026508",
    /* ? */ "01~1030~6062~6344~3536 3839",
    /* @ */ "6744~2425~274767 6764~6131~0105~0a3a5a",
    /* A */ "093069 1656",
    /* B */ "0030~6062~6434 0434~6467~69390900",
    /* C */ "61~5040~0004 0405~0949~5968",
    /* D */ "0020~6064 6465~69290900",
    /* E */ "60000969 0454",
    /* F */ "600009 0454",
    /* G */ "61~5040~0004 0405~0939~59686535",
    /* H */ "0009 6069 0464",
    /* I */ "1050 3039 1959",
    /* J */ "206066~6939~1908",
    /* K */ "0009 6005 2469",
    /* L */ "000969",
    /* M */ "0900356069",
    /* N */ "09006960",
    /* O */ "30~000306~0939~696663~6030",
    /* P */ "090030~6062~653505",
    /* Q */ "30~000306~0939~696663~6030 376b",
    /* R */ "090030~6062~653505 3569",
    /* S */ "61~5030~0002~0434~6567~6939~1908",
    /* T */ "0060 3039",
    /* U */ "0006~0939~696660",
    /* V */ "003960",
    /* W */ "0019345960",
    /* X */ "0069 6009",
    /* Y */ "003560 3539",
    /* Z */ "00600969",
    /* [ */ "50202b5b",
    /* \ */ "105a",
    /* ] */ "10404b1b",
    /* ^ */ "033063",
    /* _ */ "0b6b",
    /* ` */ "2042",
    /* a */ "1333~636569 6636~0607~0929~5967",
    /* b */ "0009 05~1333~6366~6939~1907",
    /* c */ "6343~0306~094969",
    /* d */ "6069 65~5333~0306~0939~5967",
    /* e */ "0666~6333~0306~093959",
    /* f */ "6040~202229 0363",
    /* g */ "6369~6c3c1c 65~5333~0306~0939~5967",
    /* h */ "0009 05~1333~636569",
    /* i */ "133339 0969 3031",
    /* j */ "13434a~4c2c0c 4041",
    /* k */ "0009 5307 2669",
    /* l */ "002027~294969",
    /* m */ "0309 04~1323~333439 34~4353~636469",
    /* n */ "0309 05~1333~636569",
    /* o */ "33~0306~0939~6966~6333",
    /* p */ "030c 05~1333~6366~6939~1907",
    /* q */ "636c 65~5333~0306~0939~5967",
    /* r */ "1319 16~235363",
    /* s */ "5323~0304~0636~6668~694909",
    /* t */ "2127~294969 0363",
    /* u */ "0307~0939~5967 6369",
    /* v */ "033963",
    /* w */ "0319355963",
    /* x */ "0369 6309",
    /* y */ "0339 6339~2c0c",
    /* z */ "03630969",
    /* { */ "50~303234~3515~35373a~3b5b",
    /* | */ "303b",
    /* } */ "10~303234~3555~35373a~3b1b",
    /* ~ */ "06~1435~5664",
};

enum { CURVE_STEPS = 4 };

static const char *glyph_of(int32_t code) {
    static const char plain[] = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";
    code = code >= 0xC0 && code <= 0xFF ? plain[code - 0xC0] : code;
    return code >= ' ' && code <= '~' ? glyphs[code - ' '] : "0161690901";
}

static double digit_of(char digit) {
    return tmxi_is_digit(digit) ? digit - '0' : digit - 'a' + 10;
}

static tmxi_point next_point(const char **text, const tmxi_affine *place) {
    *text += 2;
    return tmxi_apply(place, (tmxi_point){digit_of((*text)[-2]), digit_of((*text)[-1]) - 9});
}

static void trace_glyph(tmxi_contours *contours, const char *text, const tmxi_affine *place) {
    while (*text) {
        tmxi_point at = next_point(&text, place);
        tmxi_contours_begin(contours, false);
        tmxi_contours_to(contours, at);
        while (*text && *text != ' ') {
            bool is_curve = *text == '~';
            text += is_curve;
            tmxi_point from = at;
            tmxi_point control = is_curve ? next_point(&text, place) : at;
            at = next_point(&text, place);
            for (int step = is_curve ? 1 : CURVE_STEPS; step <= CURVE_STEPS; step++) {
                double t = (double)step / CURVE_STEPS;
                tmxi_contours_to(contours,
                                 tmxi_plus(tmxi_plus(tmxi_times(from, (1 - t) * (1 - t)),
                                                     tmxi_times(control, 2 * t * (1 - t))),
                                           tmxi_times(at, t * t)));
            }
        }
        text += *text == ' ';
    }
}

void tmxi_contours_text(tmxi_contours *contours, tmxi_point start, double size, const char *text) {
    /* At size 13.33, the lines lie on the middles of pixels. */
    double unit = size * TMXI_LETTER_WIDTH / 8;
    tmxi_affine place = {{unit * 5 / 6, 0}, {0, unit}, {start.x + 1.5 * unit, start.y - unit / 2}};
    for (; *text; place.origin.x += 8 * unit) {
        trace_glyph(contours, glyph_of(tmxi_text_next(&text)), &place);
    }
}
