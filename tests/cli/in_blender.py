"""Runs in Blender: imports film.glb, and answers questions.json in answers.json."""

import json
from pathlib import Path

import bpy
import numpy
from bpy_extras.object_utils import world_to_camera_view

numpy.bool = bool  # Blender 3.4's importer uses a name that numpy 1.24 dropped

asked = json.loads(Path("questions.json").read_text())
scene = bpy.context.scene
scene.render.fps = asked["fps"]
width, height = scene.render.resolution_x, scene.render.resolution_y = asked["size"]
bpy.ops.import_scene.gltf(filepath="film.glb")
exec(asked["script"], {})

answers = []
for frame in asked["frames"]:
    scene.frame_set(frame)
    places, screen = {}, {}
    for thing in scene.objects:
        x, y, z = thing.matrix_world.translation
        places[thing.name] = [x, z, -y]  # Blender's Z is up
        if thing.name.endswith(".point"):
            u, v, _ = world_to_camera_view(scene, scene.camera, thing.matrix_world.translation)
            screen[thing.name] = [u * width, (1 - v) * height]
    answers.append({"places": places, "screen": screen})
Path("answers.json").write_text(json.dumps(answers))
