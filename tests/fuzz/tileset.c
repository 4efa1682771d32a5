/* The text is a tileset, a template, a Tiled project or a tile's image, which a fixed map uses. */
#include "fuzz.h"

void fuzz(const char *text, size_t size, uint32_t choices) {
    static const char *const files[] = {"parts.tsx", "hook.tx", "parts.tiled-project", "tile.png"};
    static const char *const layouts[] = {
        "orientation='orthogonal' tileheight='16'", "orientation='isometric' tileheight='8'",
        "orientation='staggered' tileheight='8'",
        "orientation='hexagonal' tileheight='16' hexsidelength='8' staggeraxis='x'"};
    const char *file = files[choose(&choices, COUNT(files))];
    char map[1024];
    snprintf(map, sizeof map,
             "<map %s tilewidth='16' width='5' height='3'>"
             "<tileset firstgid='1' source='parts.tsx'/>"
             "<layer name='Art'><data encoding='csv'>1,2,3,4,5,6,7,8,0,1,"
             "2147483650,1073741827,536870916,268435458,2</data></layer>"
             "<objectgroup name='Things'><object id='1' template='hook.tx' x='90' y='9'/>"
             "<object id='2' gid='2' x='90' y='60' width='24' height='20' rotation='30'/>"
             "</objectgroup></map>",
             layouts[choose(&choices, COUNT(layouts))]);
    EXPECT(rename(file, "set-aside") == 0, file);
    put_file(file, text, size);
    tmxc_file_kind kind;
    EXPECT(tmxc_identify(file, &kind, NULL), file);
    tmxc_settings *settings = choose_settings(&choices);
    try_map(map, strlen(map), settings, choices);
    tmxc_settings_free(settings);
    EXPECT(remove(file) == 0 && rename("set-aside", file) == 0, file);
}
