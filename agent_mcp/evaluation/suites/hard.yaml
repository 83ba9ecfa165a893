# Model-labelled requests, written without sight of the planner.
name: hard
requests:
  # Other languages
  - request: "Bei welchem Anstellwinkel erreicht der Flieger einen Auftriebsbeiwert von 0,55? Bitte die Winkel 0, 2, 4 und 6 Grad durchfahren."
    calls: [{aoa-sweep: {target_cl: 0.55, angles_deg: [0, 2, 4, 6]}}]
  - request: "Il me faut le devis de masse d'un appareil conçu pour 4 800 km de rayon d'action et 17 tonnes de charge marchande."
    calls: [{weights_estimate: {design_range_nmi: 2591.793, design_payload_kg: 17000}}]
  - request: "Necesito saber cuánto dura un vuelo de 1750 km con crucero a Mach 0,73."
    calls: [{su2_run_aero: {mach: 0.73}}, {pycycle_run_engine: {mach: 0.73}}, {nseg_run_mission: {range_nmi: 944.9244, cruise_mach: 0.73}}]
  - request: "Fammi il ciclo del turbofan con 1400 °C all'ingresso della turbina e rapporto di compressione del fan 1,55."
    calls: [{pycycle_run_engine: {turbine_inlet_temperature_k: 1673.15, fan_pressure_ratio: 1.55}}]
  - request: "Quanto arrasto o avião tem em voo nivelado pesando 64 toneladas, a 9 mil metros de altitude?"
    calls: [{su2_run_aero: {weight_kg: 64000, altitude_ft: 29527.56}}]
  - request: "Sprawdź, czy powierzchnia skrzydeł wynosi co najmniej 115 metrów kwadratowych."
    calls: [{tigl_export_geometry: {}}]
    gates: [{field: reference_area_m2, min: 115}]
  - request: "Подбери минимальные двигатели для перелёта на 3500 км со 165 пассажирами."
    calls: [{engine-resize: {range_nmi: 1889.849, num_passengers: 165}}]
  - request: "载重一万二千公斤，飞两千八百公里，需要多少燃油？"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1511.879, payload_kg: 12000}}]
  - request: "プローブ電流を80 pAにしてから、視野200 nmでHAADF像を撮ってください。"
    tools: microscope
    calls: [{set_beam_current: {current_pa: 80}}, {acquire_image: {detector: HAADF, field_of_view_nm: 200}}]
  - request: "Baja la tensión a 60 kV y dime dónde está ahora la platina."
    tools: microscope
    calls: [{set_high_tension: {voltage_kv: 60}}, {get_stage_position: {}}]

  # Odd wording
  - request: "Reviewer 2 (who else) wants to know what the air does to the airframe at M 0.66 with alpha at minus one. Oblige him, would you."
    calls: [{su2_run_aero: {mach: 0.66, aoa_deg: -1}}]
  - request: "Ferry job: not a single kilo of payload, just 2,750 nautical miles of ocean. What's the burn?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 2750, payload_kg: 0}}]
  - request: "Hangar 9's painters are asking how many square metres of skin they have to cover on this thing."
    calls: [{tigl_export_geometry: {}}]
  - request: "Anything north of 0.62 per hour on TSFC and the programme's toast. Where do we stand with an OPR of 38?"
    calls: [{pycycle_run_engine: {opr: 38}}]
    gates: [{field: tsfc_per_h, max: 0.62}]
  - request: "Somewhere there's a sweet spot in nose-up attitude where we get the most lift per unit of drag. Go hunting for it up at FL310."
    calls: [{aoa-sweep: {altitude_ft: 31000}}]
  - request: "Been at this since 6 am, so bear with me: I want the engines pushing exactly as hard as the air pushes back in cruise, on a 1,350 nmi leg."
    calls: [{cruise-match: {range_nmi: 1350}}]
  - request: "Marketing printed 204 seats on page 11 of the brochure without asking us. How heavy does that make the aeroplane?"
    calls: [{weights_estimate: {num_passengers: 204}}]
  - request: "Someone left the door of lab 114 open all night and I'm nervous. Is the column still holding its vacuum?"
    tools: microscope
    calls: [{read_vacuum: {}}]

  # Worked-out values
  - request: "Our longest route is 3,300 nmi. What fuel do we need for one that's two thirds as long?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 2200}}]
  - request: "A 780 nmi charter with 16 in business and 126 in economy: take-off mass, please."
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 780, num_passengers: 142}}]
  - request: "Engine performance every 3,000 ft, starting at 29,000 ft and ending at 38,000 ft."
    calls: [{pycycle_run_engine: {altitude_ft: [29000, 32000, 35000, 38000]}}]
  - request: "Size the structure for an MTOW 5% above 76 t."
    calls: [{weights_estimate: {mtow_target_kg: 79800}}]
  - request: "Solve the flow at the Mach number halfway between 0.70 and 0.82."
    calls: [{su2_run_aero: {mach: 0.76}}]
  - request: "I have ten minutes left on the instrument; spend three quarters of that on one EDS spectrum."
    tools: microscope
    calls: [{acquire_spectrum: {exposure_s: 450}}]
  - request: "The grid pitch is 85 µm. Drive the stage to four pitches from the origin in +x and two in -y."
    tools: microscope
    calls: [{move_stage: {x_um: 340, y_um: -170}}]
