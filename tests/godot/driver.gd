# Loads scenes into the real Godot, and says what they hold and how bodies move in them.
# It reads a list of jobs from jobs.json, and writes an answer to each into answers.json.
# Each job has a world of its own, and they all run at once. tests/command/godot.py lists the keys.
extends SceneTree

const Mover = preload("mover.gd")
const TileScene = preload("tile_scene.gd")


func _initialize() -> void:
	await physics_frame
	var jobs: Array = JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json"))
	var answers := []
	var levels := []
	for job in jobs:
		if job.has("tiles"):
			TileScene.save(job.tiles, job.scene)
		answers.append({"seconds": []})
	# In turns, so that a busy moment of the machine hits all scenes alike.
	for turn in int(jobs.map(func(job): return job.get("timings", 0)).max()):
		for index in jobs.size():
			if turn < jobs[index].get("timings", 0):
				var start := Time.get_ticks_usec()
				var level := add_level(jobs[index].scene)
				answers[index].seconds.append((Time.get_ticks_usec() - start) / 1e6)
				level.get_parent().free()
	for job in jobs:
		levels.append(add_level(job.scene))
	await physics_frame
	await physics_frame
	var movers := []
	for index in jobs.size():
		var job: Dictionary = jobs[index]
		var level: Node2D = levels[index]
		var answer: Dictionary = answers[index]
		answer.hits = job.get("points", []).map(func(point): return materials_at(level, point))
		answer.shapes = count_shapes(level, job.area) if job.has("area") else null
		answer.bodies = []
		for body in job.get("bodies", []):
			movers.append(Mover.new(level, body))
			answer.bodies.append(movers[-1].report)
	while movers:
		await physics_frame
		movers = movers.filter(func(mover): return mover.step())
	for index in jobs.size():
		answers[index].tree = describe(levels[index]) if jobs[index].get("tree") else null
	FileAccess.open("res://answers.json", FileAccess.WRITE).store_string(JSON.stringify(answers, "", false, true))
	quit()


# All that it takes until the level collides.
func add_level(path: String) -> Node2D:
	var level: Node2D = ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE).instantiate()
	var viewport := SubViewport.new()
	viewport.add_child(level)
	root.add_child(viewport)
	if level is TileMapLayer:
		level.update_internals()
	return level


func describe(node: Node) -> Dictionary:
	var found := {"name": node.name, "type": node.get_class(), "position": [node.position.x, node.position.y],
			"children": node.get_children().map(describe), "metadata": {}}
	for key in node.get_meta_list():
		var value = node.get_meta(key)
		found.metadata[key] = [value.position.x, value.position.y, value.size.x, value.size.y] \
				if value is Rect2i else value
	if node is CollisionObject2D:
		found.filter = [node.collision_layer, node.collision_mask]
	if node is StaticBody2D and node.physics_material_override:
		found.surface = [node.physics_material_override.friction, node.physics_material_override.bounce]
	if node is CollisionShape2D:
		found.shape = node.shape.get_class()
		found.points = outline(node.shape).map(func(point): return node.transform * point) \
				.map(func(point): return [point.x, point.y])
	return found


func outline(shape: Shape2D) -> Array:
	if shape is ConvexPolygonShape2D:
		return Array(shape.points)
	if shape is ConcavePolygonShape2D:
		return Array(shape.segments)
	if shape is SegmentShape2D:
		return [shape.a, shape.b]
	return [shape.get_rect().position, shape.get_rect().end]


func materials_at(level: Node2D, point: Array) -> Array:
	var query := PhysicsPointQueryParameters2D.new()
	query.position = Vector2(point[0], point[1])
	query.collide_with_areas = true
	return level.get_world_2d().direct_space_state.intersect_point(query) \
			.map(func(hit): return hit.collider.get_meta("material", "default"))


# Those that the physics server has. A query finds only so many, so the area is searched in squares.
func count_shapes(level: Node2D, area: Array) -> int:
	const SIDE := 256
	var query := PhysicsShapeQueryParameters2D.new()
	query.shape = RectangleShape2D.new()
	query.shape.size = Vector2(SIDE, SIDE)
	var counts := {}
	for x in range(area[0], area[2] + SIDE, SIDE):
		for y in range(area[1], area[3] + SIDE, SIDE):
			query.transform = Transform2D(0, Vector2(x, y))
			for hit in level.get_world_2d().direct_space_state.intersect_shape(query, 2048):
				counts[hit.rid] = PhysicsServer2D.body_get_shape_count(hit.rid)
	return counts.values().reduce(func(sum, count): return sum + count, 0)
