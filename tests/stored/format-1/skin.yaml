rigform: 1
kind: skin
data:
  body:
    - {comment: Two liveries}
    - keyword: record
      name: Chrome
      rows:
        - {keyword: replacematerial, original: body, material: tracks/Chrome, source: "    replaceMaterial = body, tracks/Chrome\n"}
        - {keyword: guid, guid: stored-guid, source: "    GUID            = stored-guid\n"}
        - {keyword: description, description: Bright, source: "    description     = Bright, and clean\n"}
    - {text: ""}
    - keyword: record
      name: Red
      rows:
        - {keyword: replacetexture, original: body.dds, texture: red.dds, source: "\treplaceTexture = body.dds,red.dds\n"}
        - {keyword: preview, picture: red-mini.png}
        - {keyword: authorname, name: rigform}
        - {keyword: authorid, id: -1, source: "\tAuthorID = -1\n"}
        - {keyword: guid, guid: stored-guid, source: "\tguid=stored-guid\n"}
      closing: "  }\n"
