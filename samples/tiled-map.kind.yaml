# The facts are from the changelog of Tiled's JSON map format. Fields that never changed are mostly left undescribed.
rigform: 1
kind: kind
data:
  name: tiled-map
  versions: ["1.8", "1.9", "1.10"]
  files: ["*.tmj"]
  version-field: version
  schema:
    title: Map
    type: object
    required: [width, height, layers]
    properties:
      width: {type: integer, minimum: 0}
      height: {type: integer, minimum: 0}
      class: {$ref: "#/$defs/class"}
      layers: {type: array, items: {$ref: "#/$defs/Layer"}}
      tilesets: {type: array, items: {$ref: "#/$defs/Tileset"}}
    $defs:
      class: {type: string, default: ""}
      Layer:
        type: object
        properties:
          type: {enum: [tilelayer, objectgroup, imagelayer, group]}
          class: {$ref: "#/$defs/class"}
          layers: {type: array, items: {$ref: "#/$defs/Layer"}}
          objects: {type: array, items: {$ref: "#/$defs/Object"}}
      Object:
        type: object
        properties:
          type: {$ref: "#/$defs/class"}
      Tileset:
        type: object
        properties:
          class: {$ref: "#/$defs/class"}
          tilerendersize: {enum: [tile, grid], default: tile}
          fillmode: {enum: [stretch, preserve-aspect-fit], default: stretch}
          tiles: {type: array, items: {$ref: "#/$defs/Tile"}}
          wangsets: {type: array, items: {$ref: "#/$defs/WangSet"}}
      Tile:
        type: object
        properties:
          type: {$ref: "#/$defs/class"}
          x: {type: integer, default: 0}
          y: {type: integer, default: 0}
          width: {type: integer}
          height: {type: integer}
          imagewidth: {type: integer}
          imageheight: {type: integer}
          objectgroup: {$ref: "#/$defs/Layer"}
      WangSet:
        type: object
        properties:
          class: {$ref: "#/$defs/class"}
          colors: {type: array, items: {$ref: "#/$defs/WangColor"}}
      WangColor:
        type: object
        properties:
          class: {$ref: "#/$defs/class"}
  changes:
    - {version: "1.9", type: [Object, Tile], rename: type, to: class}
    - {version: "1.9", type: [Map, Layer, Tileset, WangSet, WangColor], add: class}
    - {version: "1.9", type: Tileset, add: [tilerendersize, fillmode]}
    - {version: "1.9", type: Tile, add: [x, y]}
    - {version: "1.9", type: Tile, add: width, up: imagewidth, why: a tile may be a part of its image}
    - {version: "1.9", type: Tile, add: height, up: imageheight}
    - {version: "1.10", type: [Object, Tile], rename: class, to: type, why: to suit the readers of 1.8}
  examples:
    - "1.8": {width: 1, height: 1, layers: [{objects: [{type: door}]}]}
      "1.9": {width: 1, height: 1, layers: [{objects: [{class: door}]}]}
      "1.10": {width: 1, height: 1, layers: [{objects: [{type: door}]}]}
