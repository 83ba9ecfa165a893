# Model-labelled requests, written without sight of the planner.
name: varied
requests:
  # Other languages
  - request: "Vergleiche den Spritverbrauch auf Strecken von 500, 1000 und 1800 Seemeilen."
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: [500, 1000, 1800]}}]
  - request: "Verfeinere das Netz ohne Obergrenze immer weiter, beginnend bei Oberflächendichte 40 und mit Wachstumsfaktor 1,5."
    calls: [{open-ended-mesh: {start_density: 40, growth: 1.5}}]
  - request: "Sur une étape de 4 100 km, la masse au décollage reste-t-elle sous la masse maximale au décollage estimée ?"
    calls: [{weights_estimate: {}}, {su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 2213.823}}]
    gates: [{field: takeoff_mass_kg, max: mtow_kg}]
  - request: "Prends trois images ADF d'affilée, en 512 pixels."
    tools: microscope
    calls: [{acquire_image: {detector: ADF, size_px: 512}}, {acquire_image: {detector: ADF, size_px: 512}}, {acquire_image: {detector: ADF, size_px: 512}}]
  - request: "Con una polar de CD0 = 0,022 y k = 0,043, ¿cuánto queroseno gastamos en 1400 millas náuticas?"
    calls: [{pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1400, cd0: 0.022, k: 0.043}}]
  - request: "Verifica che a Mach 0,75 e con coefficiente di portanza 0,5 il rapporto portanza/resistenza non scenda sotto 16."
    calls: [{su2_run_aero: {mach: 0.75, target_cl: 0.5}}]
    gates: [{field: l_over_d, min: 16}]
  - request: "Faça uma imagem de campo claro a 80 kV e outra, também de campo claro, a 200 kV."
    tools: microscope
    calls: [{set_high_tension: {voltage_kv: 80}}, {acquire_image: {detector: BF}}, {set_high_tension: {voltage_kv: 200}}, {acquire_image: {detector: BF}}]
  - request: "Jakie jest zużycie paliwa silnika przy przepustnicy ustawionej na 70%, na wysokości 8000 m?"
    calls: [{pycycle_run_engine: {throttle: 0.7, altitude_ft: 26246.72}}]
  - request: "Оцени массу пустого самолёта для двух компоновок: на 144 и на 192 кресла."
    calls: [{weights_estimate: {num_passengers: [144, 192]}}]
  - request: "请做巡航匹配，让推力等于阻力：航程3000公里，涵道比8。"
    calls: [{cruise-match: {range_nmi: 1619.870, bpr: 8}}]
  - request: "機体の形状をSTEP形式で書き出して、胴体の長さも教えてください。"
    calls: [{tigl_export_geometry: {}}]
  - request: "Her biri 900 kg olan 12 konteynerden oluşan yükle 950 deniz mili uçarsak ne kadar yakıt gerekir?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 950, payload_kg: 10800}}]
  - request: "Které detektory jsou k mikroskopu právě připojené?"
    tools: microscope
    calls: [{list_devices: {}}]
  - request: "Et si c'était un trimoteur ?"
    earlier: ["Dimensionne les moteurs au plus juste pour 2400 milles nautiques"]
    calls: [{engine-resize: {range_nmi: 2400, engine_count: 3}}]
  - request: "Optimaliseer het vluchttraject over 2200 km met Aviary, kruishoogte 10 km."
    calls: [{su2_run_aero: {altitude_ft: 32808.40}}, {pycycle_run_engine: {altitude_ft: 32808.40}}, {aviary_run_mission: {range_nmi: 1187.905, cruise_altitude_ft: 32808.40}}]

  # Odd wording and limits stated indirectly
  - request: "The crew goes illegal if block time runs past four and a half hours. Does a 1,850 nmi sector work?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1850}}]
    gates: [{field: block_time_h, max: 4.5}]
  - request: "Our recovery crane lifts 95,000 lb and not an ounce more. Is the operating empty mass something it could handle?"
    calls: [{weights_estimate: {}}]
    gates: [{field: oew_kg, max: 43091.28}]
  - request: "Ticket 4821, third time of asking: someone wants to see what happens to the turbofan if we let the burner exit run at 1,750 K."
    calls: [{pycycle_run_engine: {turbine_inlet_temperature_k: 1750}}]
  - request: "I'm off to lunch in the building 2 canteen. Meanwhile do the mesh-independence thing at alpha 1.5, but it has to wrap up inside 40 minutes."
    calls: [{adaptive-mesh: {aoa_deg: 1.5, max_wall_s: 2400}}]
  - request: "That's me done for today, grid 6 was a dud. Lay the holder flat again and then spit it out."
    tools: microscope
    calls: [{tilt_stage: {alpha_deg: 0}}, {eject_holder: {}}]

  # Worked-out values
  - request: "Lift curve please, with seven equally spaced angles from -2° up to 7°."
    calls: [{aoa-sweep: {angles_deg: [-2, -0.5, 1, 2.5, 4, 5.5, 7]}}]
  - request: "Suppose composites take 8% off a 42,500 kg empty mass. Fly 1,550 nmi with the lighter airframe."
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1550, oew_kg: 39100}}]
  - request: "The destination is 1,240 statute miles away and the detour round closed airspace adds another 160. How much fuel is that?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1216.567}}]

  # Follow-ups
  - request: "Stretch it by a quarter"
    earlier: ["Mission of 1,680 nmi at FL360", "Make that with 120 passengers"]
    calls: [{su2_run_aero: {altitude_ft: 36000}}, {pycycle_run_engine: {altitude_ft: 36000}}, {nseg_run_mission: {range_nmi: 2100, cruise_altitude_ft: 36000, num_passengers: 120}}]
  - request: "keep the bypass, but try 35 and 45 for the other one"
    earlier: ["Design an engine with BPR 10 and OPR 40"]
    calls: [{pycycle_run_engine: {bpr: 10, opr: [35, 45]}}]

  # Several cases compared
  - request: "Which gives the better L/D at Mach 0.77, flying at FL290, FL340 or FL390?"
    calls: [{su2_run_aero: {mach: 0.77, altitude_ft: [29000, 34000, 39000]}}]
  - request: "What does going from 10 t of payload to 16 t cost us in fuel over 1,150 nmi? Run both."
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1150, payload_kg: [10000, 16000]}}]

  # A gate between two results
  - request: "After a 350 nmi hop, are we light enough to be within the maximum landing mass from the weight estimate?"
    calls: [{weights_estimate: {}}, {su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 350}}]
    gates: [{field: landing_mass_kg, max: max_landing_kg}]
  - request: "Would the block fuel for 3,100 nmi even fit in the tanks?"
    calls: [{weights_estimate: {}}, {su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 3100}}]
    gates: [{field: block_fuel_kg, max: fuel_capacity_kg}]

  # Repeats and series on the microscope
  - request: "Refocus once, then collect a 20 s spectrum twice over so I can see how repeatable it is."
    tools: microscope
    calls: [{autofocus: {}}, {acquire_spectrum: {exposure_s: 20}}, {acquire_spectrum: {exposure_s: 20}}]
  - request: "Tilt series from -20° to +20° in steps of 10°, one HAADF frame at each stop."
    tools: microscope
    calls: [{tilt_stage: {alpha_deg: -20}}, {acquire_image: {detector: HAADF}}, {tilt_stage: {alpha_deg: -10}}, {acquire_image: {detector: HAADF}}, {tilt_stage: {alpha_deg: 0}}, {acquire_image: {detector: HAADF}}, {tilt_stage: {alpha_deg: 10}}, {acquire_image: {detector: HAADF}}, {tilt_stage: {alpha_deg: 20}}, {acquire_image: {detector: HAADF}}]
  - request: "Start at 25 pA and double the beam current twice, grabbing an image at each of the three settings."
    tools: microscope
    calls: [{set_beam_current: {current_pa: 25}}, {acquire_image: {}}, {set_beam_current: {current_pa: 50}}, {acquire_image: {}}, {set_beam_current: {current_pa: 100}}, {acquire_image: {}}]

  # A choice described rather than named
  - request: "Image a 60 nm field with the detector that catches the electrons scattered to the highest angles, the Z-contrast one."
    tools: microscope
    calls: [{acquire_image: {detector: HAADF, field_of_view_nm: 60}}]
  - request: "One flow solution at Mach 0.71 on the finest of the named mesh presets."
    calls: [{su2_run_aero: {mach: 0.71, preset: industry}}]
  - request: "Balance thrust and drag for 1,950 nmi, and have NASA's trajectory optimiser fly the mission inside the loop instead of the segment model."
    calls: [{cruise-match: {range_nmi: 1950, mission: aviary}}]
  - request: "Sweep alpha at Mach 0.62 using the preset meant for a portable computer."
    calls: [{aoa-sweep: {mach: 0.62, preset: laptop}}]
