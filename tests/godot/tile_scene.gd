# Saves a scene of one TileMapLayer that collides by itself, with Godot's default settings.
extends RefCounted


# `tiles` has the `size` of a cell, and `kinds`: the `polygons` of each tile and the `cells` that have it.
static func save(tiles: Dictionary, path: String) -> void:
	var size := Vector2i(tiles.size, tiles.size)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = PlaceholderTexture2D.new()
	atlas.texture.size = size * Vector2i(tiles.kinds.size(), 1)
	atlas.texture_region_size = size
	atlas.use_texture_padding = false
	var layer := TileMapLayer.new()
	layer.name = "Tiles"
	layer.visible = false # Only its collision is measured.
	layer.tile_set = TileSet.new()
	layer.tile_set.tile_size = size
	layer.tile_set.add_physics_layer()
	var source := layer.tile_set.add_source(atlas)
	for index in tiles.kinds.size():
		var place := Vector2i(index, 0)
		atlas.create_tile(place)
		var data := atlas.get_tile_data(place, 0)
		for polygon in tiles.kinds[index].polygons:
			data.add_collision_polygon(0)
			data.set_collision_polygon_points(0, data.get_collision_polygons_count(0) - 1,
					polygon.map(func(point): return Vector2(point[0], point[1])))
		for cell in tiles.kinds[index].cells:
			layer.set_cell(Vector2i(cell[0], cell[1]), source, place)
	var scene := PackedScene.new()
	scene.pack(layer)
	ResourceSaver.save(scene, path)
	layer.free()
