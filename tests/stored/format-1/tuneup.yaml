rigform: 1
kind: tuneup
data:
  body:
    - keyword: record
      name: Night work
      rows:
        - {text: "\tpreview = "}
        - {keyword: author_id, id: -1}
        - {keyword: category_id, id: 8000}
        - {keyword: guid, guid: stored-guid}
        - {keyword: filename, filename: flatbed.truck}
        - {text: ""}
        - {keyword: use_addonpart, part: lamps.addonpart}
        - {keyword: protected_prop, prop: 0}
        - {keyword: forced_wheel_side, wheel: 1, side: 114}
