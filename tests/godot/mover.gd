# A square that moves through a level, as a RigidBody2D or a CharacterBody2D. Movers do not meet.
extends RefCounted

const OWN_LAYER := 1 << 31
const STEP := 1.0 / 60

var report := {"slowest": 1.0, "entered": [], "on_floor": false}
var body: PhysicsBody2D
var velocity: Vector2
var pull: Vector2
var is_driven: bool
var settle: int
var steps: int
var done := 0


func _init(level: Node2D, plan: Dictionary) -> void:
	velocity = Vector2(plan.get("vx", 0), plan.get("vy", 0))
	pull = Vector2(plan.get("ax", 0), plan.get("ay", 0))
	is_driven = plan.get("driven", false)
	settle = plan.get("settle", 0)
	steps = settle + plan.steps
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = Vector2(plan.size, plan.size)
	body = CharacterBody2D.new() if plan.get("character") else RigidBody2D.new()
	body.add_child(shape)
	body.position = Vector2(plan.x, plan.y)
	body.rotation = plan.get("angle", 0)
	body.collision_layer = OWN_LAYER
	body.collision_mask = plan.get("mask", 1)
	if body is RigidBody2D:
		body.gravity_scale = 0
		body.constant_force = pull
		body.lock_rotation = true
		body.can_sleep = false
		body.linear_damp_mode = RigidBody2D.DAMP_MODE_REPLACE
		body.physics_material_override = PhysicsMaterial.new()
		body.physics_material_override.friction = plan.get("friction", 0)
	else:
		body.floor_max_angle = deg_to_rad(50)
	for area in level.find_children("*", "Area2D"):
		area.body_entered.connect(on_entered.bind(area))
	level.get_parent().add_child(body)


func on_entered(other: Node, area: Area2D) -> void:
	if other == body:
		report.entered.append(area.get_meta("material"))


# Gives whether it goes on. A driven body gets its speed back at each step.
func step() -> bool:
	var now: Vector2 = body.linear_velocity if body is RigidBody2D else body.velocity
	if done == settle and not is_driven:
		now = velocity
	elif done >= settle and is_driven:
		var way := velocity.normalized()
		if done > settle:
			report.slowest = minf(report.slowest, now.dot(way) / velocity.length())
		now += velocity - way * now.dot(way)
	if body is RigidBody2D:
		body.linear_velocity = now
	else:
		body.velocity = now + pull * STEP
		body.move_and_slide()
		report.on_floor = body.is_on_floor()
	done += 1
	if done > steps:
		report.x = body.position.x
		report.y = body.position.y
		body.queue_free()
	return done <= steps
