-- Written by tmxcollider export. Change the map, not this file.
return {
  format = "tmxcollider",
  version = 1,
  map = {orientation = "orthogonal", width = 11, height = 5, tileWidth = 16, tileHeight = 16},
  pixelsPerMeter = 16,
  yUp = true,
  materials = {
    {name = "water", properties = {sensor = true}},
    {name = "default", properties = {}},
    {name = "ice", properties = {friction = 0.02}}
  },
  buildings = {
    {id = "0,0", cellCount = 14, bounds = {0, 0, 5, 5},
      boxes = {
        {cx = 4, cy = 0.5, hw = 1, hh = 0.5, cells = {3, 4, 2, 1}, material = 1}
      },
      polygons = {}, circles = {}, chains = {
        {points = {{x = 0, y = 5}, {x = 0, y = 2}, {x = 1, y = 2}, {x = 1, y = 1}, {x = 0, y = 1}, {x = 0, y = 0}, {x = 3, y = 0}, {x = 3, y = 1}, {x = 2, y = 1}, {x = 2, y = 2}, {x = 3, y = 2}, {x = 3, y = 5}}, loop = true, hole = false, materials = {2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2}},
        {points = {{x = 1, y = 4}, {x = 2, y = 4}, {x = 2, y = 3}, {x = 1, y = 3}}, loop = true, hole = true, materials = {2, 2, 2, 2}}
      }},
    {id = "5,0", cellCount = 2, bounds = {5, 0, 2, 1},
      boxes = {},
      polygons = {}, circles = {}, chains = {
        {points = {{x = 5, y = 5}, {x = 5, y = 4}, {x = 7, y = 4}, {x = 7, y = 5}}, loop = true, hole = false, materials = {3, 3, 3, 3}}
      }},
    {id = "8,0", cellCount = 1, bounds = {8, 0, 1, 1},
      boxes = {},
      polygons = {}, circles = {}, chains = {
        {points = {{x = 8, y = 5}, {x = 8, y = 4}, {x = 9, y = 4}, {x = 9, y = 5}}, loop = true, hole = false, materials = {2, 2, 2, 2}}
      }},
    {id = "10,0", cellCount = 1, bounds = {10, 0, 1, 1},
      boxes = {},
      polygons = {}, circles = {}, chains = {
        {points = {{x = 10, y = 5}, {x = 10, y = 4}, {x = 11, y = 4}, {x = 11, y = 5}}, loop = true, hole = false, materials = {2, 2, 2, 2}}
      }},
    {id = "7,1", cellCount = 4, bounds = {6, 1, 2, 3},
      boxes = {},
      polygons = {}, circles = {}, chains = {
        {points = {{x = 7, y = 4}, {x = 7, y = 2}, {x = 6, y = 2}, {x = 6, y = 1}, {x = 8, y = 1}, {x = 8, y = 4}}, loop = true, hole = false, materials = {2, 2, 2, 2, 2, 2}}
      }},
    {id = "4,2", cellCount = 1, bounds = {4, 2, 1, 1},
      boxes = {},
      polygons = {}, circles = {}, chains = {
        {points = {{x = 4, y = 3}, {x = 4, y = 2}, {x = 5, y = 2}, {x = 5, y = 3}}, loop = true, hole = false, materials = {2, 2, 2, 2}}
      }},
    {id = "9,2", cellCount = 1, bounds = {9, 2, 1, 1},
      boxes = {},
      polygons = {}, circles = {}, chains = {
        {points = {{x = 9, y = 3}, {x = 9, y = 2}, {x = 10, y = 2}, {x = 10, y = 3}}, loop = true, hole = false, materials = {2, 2, 2, 2}}
      }},
    {id = "10,3", cellCount = 2, bounds = {10, 3, 1, 2},
      boxes = {},
      polygons = {}, circles = {}, chains = {
        {points = {{x = 10, y = 2}, {x = 10, y = 0}, {x = 11, y = 0}, {x = 11, y = 2}}, loop = true, hole = false, materials = {2, 2, 2, 2}}
      }},
    {id = "8,4", cellCount = 1, bounds = {8, 4, 1, 1},
      boxes = {},
      polygons = {}, circles = {}, chains = {
        {points = {{x = 8, y = 1}, {x = 8, y = 0}, {x = 9, y = 0}, {x = 9, y = 1}}, loop = true, hole = false, materials = {2, 2, 2, 2}}
      }}
  }
}
