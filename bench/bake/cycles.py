"""Bakes the room's quads in Cycles. Run by cycles.ts: blender -b -P cycles.py -- scene.json result.json"""
import json
import math
import sys

import bpy
from mathutils import Vector

source, target = sys.argv[-2:]
with open(source) as file:
    room = json.load(file)
SIZE = room["size"]

bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
scene.render.engine = "CYCLES"
scene.cycles.samples = room["samples"]
scene.cycles.max_bounces = scene.cycles.diffuse_bounces = 32
scene.cycles.sample_clamp_indirect = 0
scene.cycles.use_adaptive_sampling = scene.cycles.use_denoising = False
scene.render.bake.margin = 0

scene.world = bpy.data.worlds.new("sky")
scene.world.use_nodes = True
scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = [*room["sky"], 1]

# One row of squares, a quad each. The sky is the same all round, so Y can stay up.
quads = [(index, corners) for index, part in enumerate(room["parts"]) for corners in part["quads"]]
image = bpy.data.images.new("light", SIZE * len(quads), SIZE, float_buffer=True)
mesh = bpy.data.meshes.new("room")
mesh.from_pydata([c for _, corners in quads for c in corners], [], [range(i * 4, i * 4 + 4) for i in range(len(quads))])
uvs = mesh.uv_layers.new().data
for i, (index, _) in enumerate(quads):
    mesh.polygons[i].material_index = index
    for corner, (u, v) in enumerate([(0, 0), (1, 0), (1, 1), (0, 1)]):
        uvs[i * 4 + corner].uv = ((i + u) / len(quads), v)


def material(color, emission=None):
    paint = bpy.data.materials.new("paint")
    paint.use_nodes = True
    nodes = paint.node_tree.nodes
    shader = nodes.new("ShaderNodeEmission" if emission else "ShaderNodeBsdfDiffuse")
    shader.inputs["Color"].default_value = [*(emission or color), 1]
    paint.node_tree.links.new(shader.outputs[0], nodes["Material Output"].inputs["Surface"])
    nodes.active = nodes.new("ShaderNodeTexImage")
    nodes.active.image = image
    return paint


def add(name, data):
    thing = bpy.data.objects.new(name, data)
    scene.collection.objects.link(thing)
    return thing


for part in room["parts"]:
    mesh.materials.append(material(part["color"], part.get("emission")))
walls = add("room", mesh)
walls.select_set(True)
bpy.context.view_layer.objects.active = walls

ground = bpy.data.meshes.new("ground")
ground.from_pydata(room["ground"], [], [range(4)])
ground.materials.append(material([0, 0, 0]))
add("ground", ground)

# Our units light white to 1: that is an irradiance of pi for a sun, and 4 pi^2 watts for a lamp a metre away.
sun = add("sun", bpy.data.lights.new("sun", "SUN"))
sun.data.color = room["sun"]["color"]
sun.data.energy = room["sun"]["intensity"] * math.pi
sun.data.angle = math.radians(2 * room["sun"]["radius"])
sun.rotation_euler = Vector(room["sun"]["direction"]).to_track_quat("Z", "Y").to_euler()
lamp = add("lamp", bpy.data.lights.new("lamp", "POINT"))
lamp.data.color = room["lamp"]["color"]
lamp.data.energy = room["lamp"]["intensity"] * 4 * math.pi**2
lamp.data.shadow_soft_size = room["lamp"]["radius"]
lamp.location = room["lamp"]["position"]


def bake(passes):
    bpy.ops.object.bake(type="DIFFUSE", pass_filter=passes)
    return image.pixels[:]


# A lightmap holds everything but direct sun. Blender 3.4's indirect pass loses most of its light when it is baked
# alone, so the sun's direct light is found by difference.
everything = bake({"DIRECT", "INDIRECT"})
direct = bake({"DIRECT"})
sun.hide_render = True
with open(target, "w") as file:
    json.dump([a - b + c for a, b, c in zip(everything, direct, bake({"DIRECT"}))], file)
