"""Names that today's game defines, and that rows refer to."""

STOCK_FUNCTIONS = (
    *"constant linear degressiv progressiv smooth revprogressiv smoothcrane".split(),
    *(f"slow{number:02}" for number in (1, 2, 4, 8, 10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90)),
)
DASHBOARD_INPUTS = (
    *"""accelerator airspeed altitude altitude_string antilockbrake_mode beacons brake brake_lights engine_auto_gear
    engine_autogear_string engine_battery engine_clutch engine_clutch_warning engine_gear engine_gear_string
    engine_ignition engine_num_gear engine_turbo foglights headlights highbeams lights locked low_pressure odometer_total
    odometer_user parkingbrake pitch reverse_light roll roll_corr roll_corr_active rpm sidelights signal_turnleft
    signal_turnright signal_warning speedo_kph speedo_mph ties_mode tractioncontrol_mode water_depth water_speed""".split(),
    *(f"custom_light{number}" for number in range(1, 11)),
    *(
        f"{stem}_{index}"
        for stem in "aeroengine_failed aeroengine_rpm aeroengine_throttle screw_steer screw_throttle wing_aoa".split()
        for index in range(6)
    ),
)
