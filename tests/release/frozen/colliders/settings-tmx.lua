-- Written by tmxcollider export. Change the map, not this file.
return {
  format = "tmxcollider",
  version = 1,
  map = {orientation = "orthogonal", width = 11, height = 5, tileWidth = 16, tileHeight = 16},
  pixelsPerMeter = 32,
  yUp = true,
  materials = {
    {name = "Wall", properties = {class = "Wall"}},
    {name = "water Water", properties = {sensor = true, class = "Water"}},
    {name = "ice Ice", properties = {friction = 0.02, class = "Ice"}},
    {name = "mud Wall surface=mud", properties = {friction = 0.9, restitution = 0.1, density = 2, category = "2", mask = "65534", class = "Wall", surface = "mud"}},
    {name = "Crate", properties = {class = "Crate"}}
  },
  buildings = {
    {id = "0,0", cellCount = 14, bounds = {0, 0, 5, 5},
      boxes = {
        {cx = 0.25, cy = 1.75, hw = 0.25, hh = 0.75, cells = {0, 0, 1, 3}, material = 1},
        {cx = 1, cy = 2.25, hw = 0.5, hh = 0.25, cells = {1, 0, 2, 1}, material = 1},
        {cx = 1.25, cy = 1.5, hw = 0.25, hh = 0.5, cells = {2, 1, 1, 2}, material = 1},
        {cx = 0.75, cy = 0.75, hw = 0.25, hh = 0.75, cells = {1, 2, 1, 3}, material = 1},
        {cx = 0.25, cy = 0.25, hw = 0.25, hh = 0.25, cells = {0, 4, 1, 1}, material = 1},
        {cx = 1.25, cy = 0.25, hw = 0.25, hh = 0.25, cells = {2, 4, 1, 1}, material = 1},
        {cx = 2, cy = 0.25, hw = 0.5, hh = 0.25, cells = {3, 4, 2, 1}, material = 2}
      },
      polygons = {}, circles = {}, chains = {}},
    {id = "5,0", cellCount = 7, bounds = {5, 0, 4, 5},
      boxes = {
        {cx = 3, cy = 2.25, hw = 0.5, hh = 0.25, cells = {5, 0, 2, 1}, material = 3},
        {cx = 3.75, cy = 1.5, hw = 0.25, hh = 0.5, cells = {7, 1, 1, 2}, material = 1},
        {cx = 3.5, cy = 0.75, hw = 0.5, hh = 0.25, cells = {6, 3, 2, 1}, material = 4},
        {cx = 4.25, cy = 0.25, hw = 0.25, hh = 0.25, cells = {8, 4, 1, 1}, material = 1}
      },
      polygons = {}, circles = {}, chains = {}},
    {id = "10,0", cellCount = 1, bounds = {10, 0, 1, 1},
      boxes = {},
      polygons = {
        {points = {{x = 5.5, y = 2.5}, {x = 5, y = 2}, {x = 5.5, y = 2}}, material = 1}
      }, circles = {}, chains = {}},
    {id = "4,2", cellCount = 1, bounds = {4, 2, 1, 1},
      boxes = {
        {cx = 2.25, cy = 1.125, hw = 0.25, hh = 0.125, material = 1}
      },
      polygons = {}, circles = {}, chains = {}},
    {id = "object:1", cellCount = 0, bounds = {12, 0, 2, 2},
      boxes = {
        {cx = 6.625, cy = 2.0625, hw = 0.375, hh = 0.1875, material = 5}
      },
      polygons = {}, circles = {}, chains = {}},
    {id = "object:2", cellCount = 0, bounds = {12, 2, 2, 2},
      boxes = {},
      polygons = {}, circles = {
        {cx = 6.5, cy = 1, radius = 0.25, material = 5}
      }, chains = {}},
    {id = "object:3", cellCount = 0, bounds = {15, 0, 1, 2},
      boxes = {},
      polygons = {
        {points = {{x = 8, y = 2.25}, {x = 7.5, y = 1.75}, {x = 8, y = 1.75}}, material = 5}
      }, circles = {}, chains = {}},
    {id = "object:4", cellCount = 0, bounds = {15, 2, 2, 1},
      boxes = {},
      polygons = {}, circles = {}, chains = {
        {points = {{x = 8.5, y = 1.25}, {x = 8, y = 1}, {x = 7.5, y = 1.25}}, loop = false, hole = false, materials = {5, 5}}
      }}
  }
}
