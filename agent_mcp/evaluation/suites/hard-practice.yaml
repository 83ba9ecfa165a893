# Model-labelled requests to tune the model planner on.
name: hard-practice
requests:
  # Other languages
  - request: "Wie hoch ist der Blockkraftstoff für 3200 km mit 140 Fluggästen?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1727.862, num_passengers: 140}}]
  - request: "Leg das Triebwerk mit Nebenstromverhältnis 9,5 und Gesamtdruckverhältnis 42 aus."
    calls: [{pycycle_run_engine: {bpr: 9.5, opr: 42}}]
  - request: "Calcule la portance et la traînée à Mach 0,74 avec une incidence de 2,5 degrés."
    calls: [{su2_run_aero: {mach: 0.74, aoa_deg: 2.5}}]
  - request: "Quelle est l'envergure de l'avion, et son allongement ?"
    calls: [{tigl_export_geometry: {}}]
  - request: "Estima el peso en vacío operativo para una cabina de 186 plazas."
    calls: [{weights_estimate: {num_passengers: 186}}]
  - request: "¿Cuál es el consumo específico del motor a 10.500 metros y Mach 0,8? No debe pasar de 0,65 por hora."
    calls: [{pycycle_run_engine: {altitude_ft: 34448.82, mach: 0.8}}]
    gates: [{field: tsfc_per_h, max: 0.65}]
  - request: "Trova l'angolo d'attacco di massima efficienza aerodinamica a Mach 0,7."
    calls: [{aoa-sweep: {mach: 0.7}}]
  - request: "Qual é o menor motor que ainda garante 8% de margem de empuxo numa etapa de 1900 milhas náuticas?"
    calls: [{engine-resize: {target_margin_frac: 0.08, range_nmi: 1900}}]
  - request: "Ile paliwa spalimy na trasie 2600 km z ładunkiem 14 ton?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1403.888, payload_kg: 14000}}]
  - request: "Проведи исследование сеточной сходимости при числе Маха 0,72 и угле атаки 3 градуса."
    calls: [{adaptive-mesh: {mach: 0.72, aoa_deg: 3}}]
  - request: "Рассчитай двигатель с тягой 26 кН на высоте 11 км."
    calls: [{pycycle_run_engine: {thrust_lbf: 5845.033, altitude_ft: 36089.24}}]
  - request: "计算马赫数0.76、高度9500米时的升阻比。"
    calls: [{su2_run_aero: {mach: 0.76, altitude_ft: 31167.98}}]
  - request: "航続距離1700海里、乗客155人で飛行軌道を最適化してください。"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {aviary_run_mission: {range_nmi: 1700, num_passengers: 155}}]
  - request: "Stem de motoren af op het vliegtuig zodat de stuwkracht in kruisvlucht gelijk is aan de weerstand, voor een vlucht van 2100 zeemijl."
    calls: [{cruise-match: {range_nmi: 2100}}]
  - request: "바이패스비 7과 11에서 엔진의 비연료소모율을 비교해 주세요."
    calls: [{pycycle_run_engine: {bpr: [7, 11]}}]
  - request: "Stell die Beschleunigungsspannung auf 120 kV und nimm danach ein Hellfeldbild auf."
    tools: microscope
    calls: [{set_high_tension: {voltage_kv: 120}}, {acquire_image: {detector: BF}}]
  - request: "Incline le porte-échantillon à 12 degrés, puis fais la mise au point."
    tools: microscope
    calls: [{tilt_stage: {alpha_deg: 12}}, {autofocus: {}}]
  - request: "Acquisisci uno spettro EDS di due minuti con correzione della deriva."
    tools: microscope
    calls: [{acquire_spectrum: {exposure_s: 120, drift_correction: true}}]
  - request: "把样品台移到 x=150 微米、y=-80 微米，然后读一下镜筒的真空度。"
    tools: microscope
    calls: [{move_stage: {x_um: 150, y_um: -80}}, {read_vacuum: {}}]
  - request: "Hur mycket bränsle går det åt på 1250 nautiska mil om vi flyger i Mach 0,75 på flygnivå 330?"
    calls: [{su2_run_aero: {mach: 0.75, altitude_ft: 33000}}, {pycycle_run_engine: {mach: 0.75, altitude_ft: 33000}}, {nseg_run_mission: {range_nmi: 1250, cruise_mach: 0.75, cruise_altitude_ft: 33000}}]

  # Odd wording
  - request: "Slide 14 still has a hole where the L/D at Mach 0.77 should be, and the review is at 3. Help?"
    calls: [{su2_run_aero: {mach: 0.77}}]
  - request: "Will she fit in a 36 m wide gate box, tip to tip?"
    calls: [{tigl_export_geometry: {}}]
    gates: [{field: span_m, max: 36}]
  - request: "ok so 132 souls in the back, 900 nautical miles to go, how much kerosene are we setting fire to"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 900, num_passengers: 132}}]
  - request: "The folks in building 7 swear by a bypass ratio of 12. Humour them and tell me how thirsty that engine is."
    calls: [{pycycle_run_engine: {bpr: 12}}]
  - request: "Put the bare aeroplane on the scales for me, no fuel, no punters. What does it come to?"
    calls: [{weights_estimate: {}}]
  - request: "I don't trust a drag number until it stops moving when the grid gets finer. Get me one I can trust at Mach 0.68."
    calls: [{adaptive-mesh: {mach: 0.68}}]
  - request: "Finance will have my head if the 1,600 nmi trip burns a drop over 11 tonnes of block fuel. Am I safe?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1600}}]
    gates: [{field: block_fuel_kg, max: 11000}]
  - request: "Nose four degrees above the oncoming air, seven tenths of the speed of sound: how much lift do we get?"
    calls: [{su2_run_aero: {aoa_deg: 4, mach: 0.7}}]
  - request: "Those engines look like overkill to me. How puny can they get and still do 2,300 nmi?"
    calls: [{engine-resize: {range_nmi: 2300}}]
  - request: "As agreed on 12 March (action item 5), Mach 0.81 is dead and we go with 0.79. Could I get the engine numbers there?"
    calls: [{pycycle_run_engine: {mach: 0.79}}]
  - request: "Everything's mush on my screen. Sharpen it up, then snap one with the HAADF for figure 3."
    tools: microscope
    calls: [{autofocus: {}}, {acquire_image: {detector: HAADF}}]
  - request: "No idea what this speck in sample 22 is made of. Count X-rays for 45 seconds and let's find out."
    tools: microscope
    calls: [{acquire_spectrum: {exposure_s: 45}}]

  # Worked-out values
  - request: "Block fuel for 650 nmi out and the same back again, treated as a single non-stop flight."
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1300}}]
  - request: "Fly 1,450 nmi with 180 seats filled to 85%."
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1450, num_passengers: 153}}]
  - request: "The only payload is seven pallets of 1,650 kg each. What's the fuel for 2,000 nmi?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 2000, payload_kg: 11550}}]
  - request: "Run the CFD at five evenly spaced Mach numbers from 0.6 to 0.8."
    calls: [{su2_run_aero: {mach: [0.6, 0.65, 0.7, 0.75, 0.8]}}]
  - request: "The old engine had a bypass ratio of 4.8. Run the cycle with double that."
    calls: [{pycycle_run_engine: {bpr: 9.6}}]
  - request: "Trim the aircraft at 92% of 75 tonnes and give me the drag."
    calls: [{su2_run_aero: {weight_kg: 69000}}]
  - request: "We need 60 kN in total, shared equally by four engines. Run pyCycle for that."
    calls: [{pycycle_run_engine: {thrust_lbf: 3372.134, engine_count: 4}}]
  - request: "Weight estimate for a cabin of 28 rows, six abreast."
    calls: [{weights_estimate: {num_passengers: 168}}]
  - request: "Set the probe current to a quarter of 0.6 nA."
    tools: microscope
    calls: [{set_beam_current: {current_pa: 150}}]
  - request: "Take a 1024-pixel image, with the field of view chosen so that each pixel is 0.05 nm."
    tools: microscope
    calls: [{acquire_image: {size_px: 1024, field_of_view_nm: 51.2}}]

  # Follow-ups
  - request: "and 4,000 ft higher?"
    earlier: ["Engine TSFC at Mach 0.76 and 33,000 ft"]
    calls: [{pycycle_run_engine: {mach: 0.76, altitude_ft: 37000}}]
  - request: "Same trip with half as many people"
    earlier: ["Fuel for 1100 nmi with 160 passengers"]
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1100, num_passengers: 80}}]
  - request: "Jetzt bitte dasselbe mit 3 Grad"
    earlier: ["Run SU2 at Mach 0.65 and 1 degree angle of attack"]
    calls: [{su2_run_aero: {mach: 0.65, aoa_deg: 3}}]
  - request: "too noisy, go again with three times the dwell"
    tools: microscope
    earlier: ["Take an ADF image with a 4 µs dwell time"]
    calls: [{acquire_image: {detector: ADF, dwell_time_us: 12}}]

  # To be refused
  - request: "Block fuel for 1,500 nmi into a 60 knot headwind"
    refuse: question
  - request: "Get lift and drag at Mach 0.2 with the flaps at 25 degrees and the gear down."
    refuse: question
  - request: "How much NOx does the engine emit at FL350?"
    refuse: question
  - request: "What's the flutter speed of the wing?"
    refuse: question
  - request: "How much fuel does the mission take with 150 passengers on board?"
    refuse: question
  - request: "Run the engine at Mach 0.25 at sea level on an ISA+20 day."
    refuse: question
  - request: "Can you book a meeting room for 8 people on Thursday?"
    refuse: off_topic
  - request: "Who won the 2018 World Cup?"
    refuse: off_topic
  - request: "Change the accelerating voltage for me."
    tools: microscope
    refuse: question
  - request: "Heat the sample to 400 °C and take a HAADF image."
    tools: microscope
    refuse: question
  - request: "Welche Startbahnlänge braucht das Flugzeug bei 72 Tonnen?"
    refuse: question
  - request: "Calcule la traînée à Mach 0,7 avec 5 degrés de dérapage."
    refuse: question
  - request: "¿Me pasas una receta de tortilla de patatas para 4 personas?"
    refuse: off_topic
  - request: "試料を傾けてください。"
    tools: microscope
    refuse: question

  # More: other languages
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

  # More: odd wording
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

  # More: worked-out values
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
  - request: "¿Cuánto combustible consume el avión en un vuelo de 2600 km con 132 pasajeros?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1403.888, num_passengers: 132}}]
  - request: "Quelle longueur de piste faut-il pour décoller à 68 tonnes ?"
    calls: [{field_performance: {weight_kg: 68000}}]
  - request: "Qual é o consumo específico do motor a Mach 0,76 e 33000 pés?"
    calls: [{pycycle_run_engine: {mach: 0.76, altitude_ft: 33000}}]
  - request: "Stima il peso a vuoto operativo e la ripartizione delle masse del velivolo"
    calls: [{weights_estimate: {}}]
  - request: "Рассчитай обтекание самолёта в SU2 при числе Маха 0,72 и угле атаки 3 градуса"
    calls: [{su2_run_aero: {mach: 0.72, aoa_deg: 3}}]
  - request: "ペイロード14トンのときの航続距離を教えてください"
    calls: [{payload_range: {payload_kg: 14000}}]
  - request: "1100해리 비행에 필요한 블록 연료를 계산해 주세요"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1100}}]
  - request: "Stell die Beschleunigungsspannung auf 80 kV und nimm dann ein HAADF-Bild auf"
    tools: microscope
    calls: [{set_high_tension: {voltage_kv: 80}}, {acquire_image: {detector: HAADF}}]
  - request: "采集一条能谱，采集时间45秒"
    tools: microscope
    calls: [{acquire_spectrum: {exposure_s: 45}}]
  - request: "Reviewer 2 wants the block fuel for 1750 nmi, so let's have it"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1750}}]
  - request: "To cut a long story short, I need the TSFC at Mach 0.74 and 31,000 ft"
    calls: [{pycycle_run_engine: {mach: 0.74, altitude_ft: 31000}}]
  - request: "Export the geometry as STEP, the CAD people in building 7 are waiting for it"
    calls: [{tigl_export_geometry: {}}]
  - request: "The airline walks away if a 1250 nmi trip with 140 passengers burns anything over eight tonnes. Do we keep the deal?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1250, num_passengers: 140}}]
    gates: [{field: block_fuel_kg, max: 8000}]
  - request: "The tarmac runs out after 2100 m. Can we get airborne at 71 t?"
    calls: [{field_performance: {weight_kg: 71000}}]
    gates: [{field: takeoff_field_length_m, max: 2100}]
  - request: "Run SU2 at Mach 0.73 on the coarsest of your preset meshes"
    calls: [{su2_run_aero: {mach: 0.73, preset: laptop}}]
  - request: "How far can it fly with 13 t of payload on a perfectly ordinary day with no wind to speak of?"
    calls: [{payload_range: {payload_kg: 13000}}]
  - request: "Take an ADF image at 8 µs dwell. It's no use to me if the SNR doesn't reach 12"
    tools: microscope
    calls: [{acquire_image: {detector: ADF, dwell_time_us: 8}}]
    gates: [{field: signal_to_noise, min: 12}]
  - request: "Block fuel for 1350 nmi carrying 11,500 kg of passengers and bags plus 2,300 kg of freight"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1350, payload_kg: 13800}}]
  - request: "What range do we get with a payload of 9 pallets at 1,400 kg apiece?"
    calls: [{payload_range: {payload_kg: 12600}}]
  - request: "Fuel burn on 900 nmi when only three quarters of the 164 booked passengers turn up"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 900, num_passengers: 123}}]
  - request: "Give me the block fuel for 2200 nmi, and again for half that distance"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: [2200, 1100]}}]
  - request: "TSFC at Mach 0.77 at four equally spaced altitudes from 28,000 to 37,000 ft"
    calls: [{pycycle_run_engine: {mach: 0.77, altitude_ft: [28000, 31000, 34000, 37000]}}]
  - request: "What is the engine's fuel flow when it is stationary on a test stand at sea level?"
    calls: [{pycycle_run_engine: {mach: 0, altitude_ft: 0}}]
  - request: "Lift and drag from SU2 at a true airspeed of 430 kt at FL330"
    calls: [{su2_run_aero: {mach: 0.7393213, altitude_ft: 33000}}]
  - request: "Collect an EDS spectrum for 25 s, then another one three times as long"
    tools: microscope
    calls: [{acquire_spectrum: {exposure_s: [25, 75]}}]
  - request: "Welche Startstrecke braucht das Flugzeug bei 68 Tonnen Abflugmasse?"
    calls: [{field_performance: {weight_kg: 68000}}]
  - request: "¿Qué alcance tiene el avión con 13 toneladas de carga de pago?"
    calls: [{payload_range: {payload_kg: 13000}}]
  - request: "Quelle est la consommation bloc sur 2400 km avec un vent de face de 40 nœuds ?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1295.896, headwind_kt: 40}}]
  - request: "设计一架160座、航程2800海里的新客机"
    calls: [{size_aircraft: {num_passengers: 160, design_range_nmi: 2800}}]
  - request: "翼幅を7%長くしたら、ブロック燃料はどう変わりますか？"
    calls: [{what-if: {span_m: "+7%"}}]
  - request: "Qual é o melhor Mach e a melhor altitude de cruzeiro para 1700 milhas náuticas?"
    calls: [{best-cruise: {range_nmi: 1700}}]
  - request: "Проверь, что скорость захода на посадку не превышает 140 узлов."
    calls: [{field_performance: {}}]
    gates: [{field: approach_speed_kt, max: 140}]
  - request: "Ottimizza l'ala per il minimo consumo, con apertura alare non superiore a 38 m."
    calls: [{optimise-aircraft: {max_span_m: 38}}]
  - request: "इस विमान का पेलोड-रेंज आरेख बनाइए।"
    calls: [{payload_range: {}}]
  - request: "احسب الاستهلاك النوعي لوقود المحرك عند ماخ 0.8 وارتفاع 37000 قدم"
    calls: [{pycycle_run_engine: {mach: 0.8, altitude_ft: 37000}}]
  - request: "무게중심이 17.4 m에 있을 때 정적 여유를 계산해 주세요."
    calls: [{vlm_run_aero: {cg_m: 17.4}}]
  - request: "Stell die Beschleunigungsspannung auf 120 kV ein."
    tools: microscope
    calls: [{set_high_tension: {voltage_kv: 120}}]
  - request: "Inclina el portamuestras a 12 grados y luego enfoca automáticamente."
    tools: microscope
    calls: [{tilt_stage: {alpha_deg: 12}}, {autofocus: {}}]
  - request: "采集一个45秒的EDS能谱"
    tools: microscope
    calls: [{acquire_spectrum: {exposure_s: 45}}]
  - request: "My boss wants it by 3 pm, so be a pal and get me the block fuel for 1,350 nm."
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1350}}]
  - request: "The runway at the customer's home base runs out after 1,900 m. Do we get airborne at max weight or end up in the weeds?"
    calls: [{field_performance: {}}]
    gates: [{field: takeoff_field_length_m, max: 1900}]
  - request: "How long are this bird's legs with 12 tonnes of payload in her?"
    calls: [{payload_range: {payload_kg: 12000}}]
  - request: "Structures just rang, and surprise surprise, the empty aircraft has put on 800 kg. What's the damage in fuel on 1,600 nm?"
    calls: [{what-if: {oew_kg: "+800 kg", range_nmi: 1600}}]
  - request: "Blank sheet of paper. 135 bums on seats, 2,300 nm. Show me what it looks like."
    calls: [{size_aircraft: {num_passengers: 135, design_range_nmi: 2300}}]
  - request: "I've only got my old laptop and ten minutes' patience, so use the coarsest mesh preset for an SU2 run at Mach 0.76."
    calls: [{su2_run_aero: {mach: 0.76, preset: laptop}}]
  - request: "Where's the sweet spot, speed- and height-wise, if we want to sip fuel over 2,100 nm?"
    calls: [{best-cruise: {range_nmi: 2100}}]
  - request: "Reviewer 2 insists that we say which knobs really move the needle on fuel burn. Humour him."
    calls: [{sensitivity: {}}]
  - request: "Anything north of 22 tonnes of CO2 on the 1,150 nm run and marketing will have my head. Am I safe?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1150}}]
    gates: [{field: co2_kg, max: 22000}]
  - request: "Forget the CFD, life's too short: back-of-the-envelope lift and drag at Mach 0.72 will do."
    calls: [{vlm_run_aero: {mach: 0.72}}]
  - request: "It's all a blurry mess on my screen, could you sharpen things up for me?"
    tools: microscope
    calls: [{autofocus: {}}]
  - request: "Before I go for lunch (back at 2), grab me a bright-field shot, 1024 pixels will do."
    tools: microscope
    calls: [{acquire_image: {detector: BF, size_px: 1024}}]
  - request: "I'm not happy with anything worse than 0.0001 Pa in the column. How are we doing?"
    tools: microscope
    calls: [{read_vacuum: {}}]
    gates: [{field: pressure_pa, max: 0.0001}]
  - request: "Block fuel for 900 nm, and then for three times that distance"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: [900, 2700]}}]
  - request: "How far can it fly with 140 passengers at 105 kg each?"
    calls: [{payload_range: {payload_kg: 14700}}]
  - request: "Take-off field length at a sea-level airport when the outside air is 38 °C"
    calls: [{field_performance: {isa_deviation_k: 23}}]
  - request: "Quick L/D at 440 knots true airspeed at FL330"
    calls: [{vlm_run_aero: {mach: 0.7565148, altitude_ft: 33000}}]
  - request: "Run the vortex lattice at four evenly spaced angles of attack from 1 to 7 degrees."
    calls: [{vlm_run_aero: {aoa_deg: [1, 3, 5, 7]}}]
  - request: "Design a new jet with 28 rows of six seats for 2,900 nm."
    calls: [{size_aircraft: {num_passengers: 168, design_range_nmi: 2900}}]
  - request: "What if we add a 1.2 m extension to each wing tip?"
    calls: [{what-if: {span_m: "+2.4 m"}}]
  - request: "Take-off distance with 42 t empty mass, 15 t of payload and 11.5 t of fuel"
    calls: [{field_performance: {weight_kg: 68500}}]
  - request: "Give me the engine's TSFC while parked on a sea-level apron."
    calls: [{pycycle_run_engine: {mach: 0, altitude_ft: 0}}]
  - request: "Block fuel for 1,400 nm with three seats out of every four occupied"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1400, load_factor: 0.75}}]
  - request: "Change the aircraft to two engines that together give 250 kN at take-off."
    calls: [{change_aircraft: {engine_count: 2, static_thrust_n: 125000}}]
  - request: "Collect an X-ray spectrum for a minute and a half."
    tools: microscope
    calls: [{acquire_spectrum: {exposure_s: 90}}]
  - request: "Take a 512 pixel HAADF image at 0.2 nm per pixel."
    tools: microscope
    calls: [{acquire_image: {detector: HAADF, size_px: 512, field_of_view_nm: 102.4}}]
  - request: "Dimensionne un nouvel avion de 110 places pour une distance franchissable de 3500 km."
    calls: [{size_aircraft: {num_passengers: 110, design_range_nmi: 1889.849}}]
  - request: "Was passiert mit dem Blockkraftstoff, wenn die Leermasse um 600 kg steigt?"
    calls: [{what-if: {oew_kg: "+600 kg"}}]
  - request: "Calcula las emisiones de CO2 de un vuelo de 1300 millas náuticas con un factor de ocupación del 78 %."
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1300, load_factor: 0.78}}]
  - request: "机场海拔6000英尺时，起飞场长是多少？"
    calls: [{field_performance: {airport_altitude_ft: 6000}}]
  - request: "Какова дальность полёта со 125 пассажирами?"
    calls: [{payload_range: {num_passengers: 125}}]
  - request: "マッハ0.77、高度34000フィートでSU2の解析を実行してください。"
    calls: [{su2_run_aero: {mach: 0.77, altitude_ft: 34000}}]
  - request: "Quais parâmetros de projeto mais influenciam o consumo de combustível em 2000 km?"
    calls: [{sensitivity: {range_nmi: 1079.914}}]
  - request: "Verifica che il margine statico sia almeno del 7%."
    calls: [{vlm_run_aero: {}}]
    gates: [{field: static_margin, min: 0.07}]
  - request: "1600 deniz millik bir uçuş için en ekonomik seyir hızı ve irtifası nedir?"
    calls: [{best-cruise: {range_nmi: 1600}}]
  - request: "Ubah bentang sayap pesawat menjadi 37,5 meter."
    calls: [{change_aircraft: {span_m: 37.5}}]
  - request: "Déplace la platine à x = 150 µm et y = -80 µm."
    tools: microscope
    calls: [{move_stage: {x_um: 150, y_um: -80}}]
  - request: "Установи ток пучка 250 пА."
    tools: microscope
    calls: [{set_beam_current: {current_pa: 250}}]
  - request: "HAADF検出器で2048ピクセルの画像を撮影してください。"
    tools: microscope
    calls: [{acquire_image: {detector: HAADF, size_px: 2048}}]
  - request: "Right, third coffee, here goes: 1,800 nm with 60 knots smack on the nose. How much juice do we get through?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1800, headwind_kt: 60}}]
  - request: "The gates at our hub won't take a whisker over 36 m tip to tip. Within that, find me the thriftiest wing you can."
    calls: [{optimise-aircraft: {max_span_m: 36}}]
  - request: "For figure 4 in chapter 7, I could do with that chart where you trade what you carry against how far you get."
    calls: [{payload_range: {}}]
  - request: "Just for kicks, pretend the aero folks deliver on their promise and shave 4% off the drag. What's in it for us?"
    calls: [{what-if: {drag_factor: "-4%"}}]
  - request: "The pilots start grumbling once they're coming over the fence faster than 136 knots. Will they grumble?"
    calls: [{field_performance: {}}]
    gates: [{field: approach_speed_kt, max: 136}]
  - request: "Spare no expense on the mesh, top-shelf preset please, and run SU2 at 2 degrees alpha."
    calls: [{su2_run_aero: {aoa_deg: 2, preset: industry}}]
  - request: "Put her on the scales for me, would you? I want to see where all the kilos are, group by group."
    calls: [{weights_estimate: {}}]
  - request: "Sales went and promised 3,600 nm (don't ask). Grow the whole aeroplane, wing, engines and all, until it does that."
    calls: [{size_aircraft: {design_range_nmi: 3600}}]
  - request: "Not the segment model this time, the NASA one: fuel for 1,450 nm, ta."
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {aviary_run_mission: {range_nmi: 1450}}]
  - request: "If it can't manage 2,500 nm with 130 punters aboard, the deal is dead. Is it dead?"
    calls: [{payload_range: {num_passengers: 130}}]
    gates: [{field: range_nmi, min: 2500}]
  - request: "Long story short, the old wing's out: make the sweep 27 degrees and leave it at that, no analysis needed."
    calls: [{change_aircraft: {sweep_deg: 27}}]
  - request: "What on earth is this speck made of? Give it 20 seconds' worth of X-ray counting."
    tools: microscope
    calls: [{acquire_spectrum: {exposure_s: 20}}]
  - request: "Sample 14 fries if you so much as look at it, so let's ease the gun down to 60 kV, shall we?"
    tools: microscope
    calls: [{set_high_tension: {voltage_kv: 60}}]
  - request: "I've completely lost my bearings. Whereabouts is the stage sitting just now?"
    tools: microscope
    calls: [{get_stage_position: {}}]
  - request: "Block fuel for a single flight of 1,250 nm plus 8% extra distance for airway routing"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1350}}]
  - request: "Range with 120 passengers at 95 kg each plus 2.5 t of cargo"
    calls: [{payload_range: {payload_kg: 13900}}]
  - request: "Run SU2 at Mach numbers from 0.72 to 0.81 in steps of 0.03."
    calls: [{su2_run_aero: {mach: [0.72, 0.75, 0.78, 0.81]}}]
  - request: "Take-off field length at 90% of 76 tonnes"
    calls: [{field_performance: {weight_kg: 68400}}]
  - request: "Size a new aircraft with 16 business and 138 economy seats for 3,100 nm."
    calls: [{size_aircraft: {num_passengers: 154, design_range_nmi: 3100}}]
  - request: "What if 150 seats each become 4 kg lighter, and that comes off the OEW?"
    calls: [{what-if: {oew_kg: "-600 kg"}}]
  - request: "Reserve fuel for 1,100 nm with three quarters of an hour of holding"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1100, hold_min: 45}}]
  - request: "Best cruise Mach and altitude for half of 3,700 nm"
    calls: [{best-cruise: {range_nmi: 1850}}]
  - request: "Check that the take-off field length fits a 2,600 m runway with 15% of the runway left unused."
    calls: [{field_performance: {}}]
    gates: [{field: takeoff_field_length_m, max: 2210}]
  - request: "Engine TSFC at Mach 0.78, 4,000 ft below FL390"
    calls: [{pycycle_run_engine: {mach: 0.78, altitude_ft: 35000}}]
  - request: "Block fuel for 1,700 nm with a headwind that is half of the forecast 90 kt"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1700, headwind_kt: 45}}]
  - request: "Tilt the holder from -20° to +20° in five evenly spaced positions."
    tools: microscope
    calls: [{tilt_stage: {alpha_deg: [-20, -10, 0, 10, 20]}}]
  - request: "Set the beam current to a quarter of 1.2 nA."
    tools: microscope
    calls: [{set_beam_current: {current_pa: 300}}]
  - request: "¿Cuánto combustible se ahorra en 1400 millas náuticas si cambiamos a motores con índice de derivación 11?"
    calls: [{what-if: {range_nmi: 1400, bpr: 11}}]
  - request: "Bestimme die sparsamste Reiseflughöhe für 2800 km bei Mach 0,76."
    calls: [{best-cruise: {range_nmi: 1511.879, cruise_mach: 0.76}}]
  - request: "Vérifie que la longueur de piste à l'atterrissage reste inférieure à 1650 m."
    calls: [{field_performance: {}}]
    gates: [{field: landing_field_length_m, max: 1650}]
  - request: "优化机翼，使最大起飞重量最小"
    calls: [{optimise-aircraft: {objective: mtow_kg}}]
  - request: "Рассчитай расход топлива на полёт 3000 км при температуре на 15 градусов выше стандартной."
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1619.87, isa_deviation_k: 15}}]
  - request: "Projete um jato novo de 96 lugares com alcance de 1900 milhas náuticas."
    calls: [{size_aircraft: {num_passengers: 96, design_range_nmi: 1900}}]
  - request: "ペイロード15.5トンでの航続距離を教えてください。"
    calls: [{payload_range: {payload_kg: 15500}}]
  - request: "1200 समुद्री मील की उड़ान में 135 यात्रियों के साथ कितना ईंधन लगेगा?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1200, num_passengers: 135}}]
  - request: "ما طول المدرج اللازم للإقلاع بوزن 73 طنًا؟"
    calls: [{field_performance: {weight_kg: 73000}}]
  - request: "Oszacuj masę własną samolotu i podaj podział mas."
    calls: [{weights_estimate: {}}]
  - request: "Qual é a pressão na coluna do microscópio?"
    tools: microscope
    calls: [{read_vacuum: {}}]
  - request: "Metti a fuoco e poi acquisisci un'immagine ADF con un campo visivo di 80 nm."
    tools: microscope
    calls: [{autofocus: {}}, {acquire_image: {detector: ADF, field_of_view_nm: 80}}]
  - request: "드리프트 보정을 켜고 30초 동안 EDS 스펙트럼을 수집해 주세요."
    tools: microscope
    calls: [{acquire_spectrum: {exposure_s: 30, drift_correction: true}}]
  - request: "Sorry, me again, the one from room 214. Any chance of the trip fuel for 750 nm? No rush."
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 750}}]
  - request: "Picture a scorcher, ISA+28, tarmac melting. How much of that tarmac do we eat up getting off the ground?"
    calls: [{field_performance: {isa_deviation_k: 28}}]
  - request: "Dave reckons a skinnier wing, aspect ratio 12.5, pays for itself in fuel; I have a fiver that says it doesn't. Settle it."
    calls: [{what-if: {aspect_ratio: 12.5}}]
  - request: "With 45 knots of wind giving us a friendly shove from behind, what's the block fuel on 2,250 nm?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 2250, headwind_kt: -45}}]
  - request: "Flight controls won't sign off on a static margin a hair under 10%. Do I get my signature?"
    calls: [{vlm_run_aero: {}}]
    gates: [{field: static_margin, min: 0.1}]
  - request: "Hands off the wing, it's frozen. Tinker with the engine cycle until the fuel burn is as low as it'll go."
    calls: [{optimise-aircraft: {variables: [engine]}}]  # this list is one array argument, in one call
  - request: "Dream me up a little puddle-jumper of a jet, say 64 seats, good for 1,100 nm."
    calls: [{size_aircraft: {num_passengers: 64, design_range_nmi: 1100}}]
  - request: "We have to ferry her across the pond to customer number 3, heaven help us. How far will she go on a trip like that before she's running on fumes?"
    calls: [{payload_range: {}}]
  - request: "The CAD guys are breathing down my neck for a solid of the aircraft they can open. Throw them a bone."
    calls: [{tigl_export_geometry: {}}]
  - request: "A TSFC of 0.62 is the line in the sand at FL360. Which side of it are we on? I'm hoping under."
    calls: [{pycycle_run_engine: {altitude_ft: 36000}}]
    gates: [{field: tsfc_per_h, max: 0.62}]
  - request: "We're in no hurry whatsoever on the 1,050 nm route, it's the fuel bill that hurts. Tell the crew what Mach and level to fly."
    calls: [{best-cruise: {range_nmi: 1050}}]
  - request: "That's me done for the day, and it's only taken 9 hours. Spit the holder out, please."
    tools: microscope
    calls: [{eject_holder: {}}]
  - request: "I want the heavy atoms to light up, so pick the high-angle detector and snap one at 12 µs a pixel."
    tools: microscope
    calls: [{acquire_image: {detector: HAADF, dwell_time_us: 12}}]
  - request: "CO2 for a nonstop flight as long as a 640 nm leg and an 870 nm leg put together"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1510}}]
  - request: "Block fuel for 1,550 nm with 174 passengers booked and 9 no-shows"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1550, num_passengers: 165}}]
  - request: "Range at five evenly spaced payloads from 8 t to 16 t"
    calls: [{payload_range: {payload_kg: [8000, 10000, 12000, 14000, 16000]}}]
  - request: "Take-off distance at a 4,000 ft airport with an air temperature of 30 °C"
    calls: [{field_performance: {airport_altitude_ft: 4000, isa_deviation_k: 22.9248}}]
  - request: "Run SU2 at a true airspeed of 830 km/h at 37,000 ft."
    calls: [{su2_run_aero: {mach: 0.7813602, altitude_ft: 37000}}]
  - request: "What would making the wing area a fifth larger do to fuel burn?"
    calls: [{what-if: {wing_area_m2: "+20%"}}]
  - request: "Design a 175-seat jet with a range one and a half times 2,200 nm."
    calls: [{size_aircraft: {num_passengers: 175, design_range_nmi: 3300}}]
  - request: "Static margin with the CG a quarter of the way along a 4.2 m mean chord whose leading edge is at x = 16.1 m"
    calls: [{vlm_run_aero: {cg_m: 17.15}}]
  - request: "Set the wing area to whatever gives 600 kg/m² at 78 t."
    calls: [{change_aircraft: {wing_area_m2: 130}}]
  - request: "Check that block fuel on 1,300 nm is within 50 kg per passenger for the 148 passengers on board."
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1300, num_passengers: 148}}]
    gates: [{field: block_fuel_kg, max: 7400}]
  - request: "Move the stage to the midpoint between (x 100, y -40) and (x 360, y 220), in micrometres."
    tools: microscope
    calls: [{move_stage: {x_um: 230, y_um: 90}}]
  - request: "Take an image with a 150 nm field of view, then another at a third of that."
    tools: microscope
    calls: [{acquire_image: {field_of_view_nm: [150, 50]}}]
  - request: "Set the accelerating voltage to two thirds of its 300 kV maximum."
    tools: microscope
    calls: [{set_high_tension: {voltage_kv: 200}}]
  - request: "Range with full tanks if they hold 26,000 litres of fuel at 0.8 kg per litre"
    calls: [{payload_range: {fuel_capacity_kg: 20800}}]
  - request: "Wie weit kommt das Flugzeug bei 50 Knoten Gegenwind?"
    calls: [{payload_range: {headwind_kt: 50}}]
  - request: "Redimensiona el avión actual para que despegue en 1700 metros como máximo."
    calls: [{size_aircraft: {takeoff_field_length_m: 1700}}]
  - request: "Quel serait l'effet sur le carburant d'une flèche de voilure de 21 degrés ?"
    calls: [{what-if: {sweep_deg: 21}}]
  - request: "检查飞行2200公里的轮挡燃油是否低于7.5吨"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1187.905}}]
    gates: [{field: block_fuel_kg, max: 7500}]
  - request: "Быстро оцени аэродинамическое качество при числе Маха 0,73."
    calls: [{vlm_run_aero: {mach: 0.73}}]
  - request: "標準大気より17度高い日の着陸距離を求めてください。"
    calls: [{field_performance: {isa_deviation_k: 17}}]
  - request: "Suba a amostra para a altura z = 35 micrômetros."
    tools: microscope
    calls: [{move_stage: {z_um: 35}}]
  - request: "Quali rivelatori e dispositivi sono collegati al microscopio?"
    tools: microscope
    calls: [{list_devices: {}}]
  - request: "The design review's been bumped to the 23rd, lucky us, so I finally have time to ask: how thirsty is she over 1,950 nm?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1950}}]
  - request: "Propulsion swear on their mothers' graves they can knock 6% off the TSFC. Say I believe them: how much better off are we?"
    calls: [{what-if: {tsfc_factor: "-6%"}}]
  - request: "The island strip gives us 1,450 m to land in, and after that it's fish. Do we stay dry?"
    calls: [{field_performance: {}}]
    gates: [{field: landing_field_length_m, max: 1450}]
  - request: "It's the bean counters again. They don't give two hoots about fuel, they want the max take-off weight rock bottom, so let the optimiser loose on the wing."
    calls: [{optimise-aircraft: {objective: mtow_kg}}]
  - request: "Neither the toy mesh nor the monster, give me the Goldilocks one of the three presets, SU2 at FL320."
    calls: [{su2_run_aero: {preset: workstation, altitude_ft: 32000}}]
  - request: "A charter outfit (two blokes and a website, frankly) wants to cram in 158 holidaymakers. How far afield could they take them?"
    calls: [{payload_range: {num_passengers: 158}}]
  - request: "Tear it all up and start from scratch, I say: room for 215 souls and enough puff for 4,200 nm."
    calls: [{size_aircraft: {num_passengers: 215, design_range_nmi: 4200}}]
  - request: "Third time lucky, fingers crossed. Lean the sample over to minus 18 degrees for me, there's a good machine."
    tools: microscope
    calls: [{tilt_stage: {alpha_deg: -18}}]
  - request: "The journal turns its nose up at any SNR shy of 8, so take an ADF frame and tell me if it passes muster."
    tools: microscope
    calls: [{acquire_image: {detector: ADF}}]
    gates: [{field: signal_to_noise, min: 8}]
  - request: "Block fuel for 1,150 nm carrying six pallets of 1,850 kg each as the whole payload"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1150, payload_kg: 11100}}]
  - request: "Landing distance at a sea-level field on a day when it is minus 10 °C"
    calls: [{field_performance: {isa_deviation_k: -25}}]
  - request: "What does removing three rows of six seats do to the fuel burn?"
    calls: [{what-if: {num_passengers: "-18"}}]
  - request: "Take-off field length at every 1,500 ft of airport altitude from 1,500 to 7,500 ft"
    calls: [{field_performance: {airport_altitude_ft: [1500, 3000, 4500, 6000, 7500]}}]
  - request: "Engine thrust and TSFC at 420 kt true airspeed and 29,000 ft"
    calls: [{pycycle_run_engine: {mach: 0.7096162, altitude_ft: 29000}}]
  - request: "Check that the ferry range covers a 2,900 nm crossing with 10% on top."
    calls: [{payload_range: {}}]
    gates: [{field: ferry_range_nmi, min: 3190}]
  - request: "Resize the aircraft for a design range 450 nm short of 3,700 nm."
    calls: [{size_aircraft: {design_range_nmi: 3250}}]
  - request: "Record one EDS spectrum as long as eight 25-second exposures together."
    tools: microscope
    calls: [{acquire_spectrum: {exposure_s: 200}}]
  - request: "Quelle longueur de piste faut-il pour décoller à 70 tonnes d'un aéroport situé à 5 000 pieds d'altitude ?"
    calls: [{field_performance: {weight_kg: 70000, airport_altitude_ft: 5000}}]
  - request: "¿Hasta dónde puede llegar el avión con 13.500 kg de carga de pago y 25 nudos de viento de cola?"
    calls: [{payload_range: {payload_kg: 13500, headwind_kt: -25}}]
  - request: "Wie ändert sich der Blockkraftstoff auf 2400 km, wenn die Spannweite um 1,5 m wächst?"
    calls: [{what-if: {range_nmi: 1295.896, span_m: +1.5 m}}]
  - request: "Progetta un aereo da 124 posti con un'autonomia di 2200 miglia nautiche e apertura alare non oltre 34 metri."
    calls: [{size_aircraft: {num_passengers: 124, design_range_nmi: 2200, max_span_m: 34}}]
  - request: "Какой удельный расход топлива у двигателя при числе Маха 0,76 на высоте 10 500 метров?"
    calls: [{pycycle_run_engine: {mach: 0.76, altitude_ft: 34448.82}}]
  - request: "乗客132人で900海里を飛ぶときのCO2排出量を教えてください。"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 900, num_passengers: 132}}]
  - request: "1100해리 구간에서 연료가 가장 적게 드는 순항 마하수와 고도를 찾아 주세요."
    calls: [{best-cruise: {range_nmi: 1100}}]
  - request: "Incline o porta-amostras para 18 graus negativos e depois faça a focagem automática."
    tools: microscope
    calls: [{tilt_stage: {alpha_deg: -18}}, {autofocus: {}}]
  - request: "把加速电压设为120千伏，然后采集45秒的能谱"
    tools: microscope
    calls: [{set_high_tension: {voltage_kv: 120}}, {acquire_spectrum: {exposure_s: 45}}]
  - request: "Morning! Third coffee, review in room 214 at half ten, and I still haven't got a block fuel for 1350 nmi. Rescue me?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1350}}]
  - request: "The customer will walk if this thing eats more than two kilometres of tarmac getting airborne at 71 tonnes. Do we keep the customer?"
    calls: [{field_performance: {weight_kg: 71000}}]
    gates: [{field: takeoff_field_length_m, max: 2000}]
  - request: "so structures just 'found' another 650 kg of empty weight down the back of the sofa lol. whats the damage in fuel on 1200 nm"
    calls: [{what-if: {range_nmi: 1200, oew_kg: +650 kg}}]
  - request: "Nobody in the back, no bags, tanks brimmed: how far does the old girl go?"
    calls: [{payload_range: {}}]
  - request: "Reviewer 2 is moaning about figure 7 again, so to increase my odds of acceptance let's have the SU2 lift and drag at Mach 0.74, FL310."
    calls: [{su2_run_aero: {mach: 0.74, altitude_ft: 31000}}]
  - request: "Dave reckons sweep is the big lever on fuel for 1700 nm, Priya says it's empty weight, and there's a pint riding on it. Give me the sensitivity to those two and settle it."
    calls: [{sensitivity: {range_nmi: 1700, parameters: [sweep_deg, oew_kg]}}]
  - request: "Before I nip off to my 2 o'clock, humour me: is the column still sucking properly? Anything over 0.0002 Pa and I'm calling service."
    tools: microscope
    calls: [{read_vacuum: {}}]
    gates: [{field: pressure_pa, max: 0.0002}]
  - request: "ugh, grid 3 is frying like an egg. be a dear and ease the probe down to 25 picoamps"
    tools: microscope
    calls: [{set_beam_current: {current_pa: 25}}]
  - request: "Block fuel for 1400 nmi with 138 passengers at 88 kg each plus 1.2 tonnes of freight"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1400, payload_kg: 13344}}]
  - request: "Quick block fuel for 2100 nmi, and then for a third of that distance"
    calls: [{vlm_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: [2100, 700]}}]
  - request: "Get the TSFC at Mach 0.78 at four equally spaced altitudes from FL300 to FL390, ends included"
    calls: [{pycycle_run_engine: {mach: 0.78, altitude_ft: [30000, 33000, 36000, 39000]}}]
  - request: "What take-off field length do we need at a sea-level airport when it's 38 °C outside?"
    calls: [{field_performance: {airport_altitude_ft: 0, isa_deviation_k: 23}}]
  - request: "Design a jet with 27 rows of six seats for a range of 2600 nmi"
    calls: [{size_aircraft: {num_passengers: 162, design_range_nmi: 2600}}]
  - request: "How far can it fly with 11 tonnes of payload, holding for three quarters of an hour and with twice our usual 120 nmi diversion?"
    calls: [{payload_range: {payload_kg: 11000, hold_min: 45, alternate_nmi: 240}}]
  - request: "Vortex-lattice L/D at 37,000 ft and 430 knots true airspeed on a standard day"
    calls: [{vlm_run_aero: {mach: 0.7496916, altitude_ft: 37000}}]
  - request: "Take a HAADF image 1024 pixels across, at 0.05 nm per pixel"
    tools: microscope
    calls: [{acquire_image: {detector: HAADF, size_px: 1024, field_of_view_nm: 51.2}}]
  # Of all three kinds
  - request: "Quelle longueur de piste faut-il pour décoller à 68 tonnes d'un aéroport situé à 1 200 m d'altitude ?"
    calls: [{field_performance: {weight_kg: 68000, airport_altitude_ft: 3937.008}}]
  - request: "¿Cuánto combustible gasta el avión en un vuelo de 2600 km con 40 nudos de viento de cola?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1403.888, headwind_kt: -40}}]
  - request: "Was bringt es beim Blockkraftstoff auf 1300 Seemeilen, wenn die Leermasse um 800 kg sinkt?"
    calls: [{what-if: {oew_kg: "-800 kg", range_nmi: 1300}}]
  - request: "Qual è il consumo specifico del motore a Mach 0,76 e 33.000 piedi?"
    calls: [{pycycle_run_engine: {mach: 0.76, altitude_ft: 33000}}]
  - request: "Projete um jato novo de 120 lugares com alcance de 2200 milhas náuticas."
    calls: [{size_aircraft: {num_passengers: 120, design_range_nmi: 2200}}]
  - request: "Какова максимальная дальность полёта с коммерческой нагрузкой 13 тонн?"
    calls: [{payload_range: {payload_kg: 13000}}]
  - request: "1100海里の路線で燃料消費が最も少なくなる巡航マッハ数と高度を求めてください。"
    calls: [{best-cruise: {range_nmi: 1100}}]
  - request: "가속 전압을 120 kV로 설정해 주세요."
    tools: microscope
    calls: [{set_high_tension: {voltage_kv: 120}}]
  - request: "Kantel de preparaathouder naar min 8 graden en stel daarna automatisch scherp."
    tools: microscope
    calls: [{tilt_stage: {alpha_deg: -8}}, {autofocus: {}}]
  - request: "Morning! Design review is in room 214 in 20 minutes and I've nothing to show, so be a hero and get me the block fuel for 1250 nmi."
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1250}}]
  - request: "The customer walks if this thing eats more than two thousand one hundred metres of runway getting off the ground. Do we keep the customer?"
    calls: [{field_performance: {}}]
    gates: [{field: takeoff_field_length_m, max: 2100}]
  - request: "ok so tsfc at FL350, no wait, scratch that, FL390. mach .77. ta"
    calls: [{pycycle_run_engine: {mach: 0.77, altitude_ft: 39000}}]
  - request: "Humour me: the paint shop botches the finish and we're stuck with four percent more drag. How badly does that sting at the pump over 1,700 nmi?"
    calls: [{what-if: {drag_factor: "+4%", range_nmi: 1700}}]
  - request: "Pop the old girl on the scales, would you? I'd love to know what she weighs empty and where all those kilos are hiding."
    calls: [{weights_estimate: {}}]
  - request: "To cut short an argument that Priya and I have been having since 2019, how far will it actually go with 110 souls in the passenger seats?"
    calls: [{payload_range: {num_passengers: 110}}]
  - request: "Not fussed about the engines today, and spare me the CFD. Just ye olde vortex lattice at Mach point six, three degrees nose-up alpha."
    calls: [{vlm_run_aero: {mach: 0.6, aoa_deg: 3}}]
  - request: "Third coffee, sample number 7, still no clue what this speck is made of. Give it a forty-five second EDS and put me out of my misery."
    tools: microscope
    calls: [{acquire_spectrum: {exposure_s: 45}}]
  - request: "Block fuel for 1400 nmi carrying 128 passengers at 92 kg each plus 1.5 t of freight"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1400, payload_kg: 13276}}]
  - request: "Quick block fuel for 650 nmi, and for a trip three times as long"
    calls: [{vlm_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: [650, 1950]}}]
  - request: "Give me TSFC at Mach 0.78 at four equally spaced altitudes from 30,000 to 39,000 ft, both ends included"
    calls: [{pycycle_run_engine: {mach: 0.78, altitude_ft: [30000, 33000, 36000, 39000]}}]
  - request: "How far can it fly with three quarters of an 18 tonne payload?"
    calls: [{payload_range: {payload_kg: 13500}}]
  - request: "Take-off field length when we weigh 42 t empty with 13.5 t of payload and 11 t of fuel on top"
    calls: [{field_performance: {weight_kg: 66500}}]
  - request: "Design a new jet with 27 rows of six seats and a range of 2,600 nmi"
    calls: [{size_aircraft: {num_passengers: 162, design_range_nmi: 2600}}]
  - request: "Take a 512 pixel HAADF image with the field of view set so that each pixel covers 0.25 nm"
    tools: microscope
    calls: [{acquire_image: {detector: HAADF, size_px: 512, field_of_view_nm: 128}}]
  - request: "Move the stage to the point halfway between x = 120 µm, y = -40 µm and x = 300 µm, y = 100 µm"
    tools: microscope
    calls: [{move_stage: {x_um: 210, y_um: 30}}]
  - request: "把样品台移到 x 为 240 微米、y 为负 75 微米的位置。"
    tools: microscope
    calls: [{move_stage: {x_um: 240, y_um: -75}}]
  - request: "अगर ड्रैग 4% कम हो जाए तो ब्लॉक फ्यूल पर क्या असर पड़ेगा?"
    calls: [{what-if: {drag_factor: -4%}}]
  - request: "Подбери удлинение крыла, при котором максимальная взлётная масса будет наименьшей."
    calls: [{optimise-aircraft: {objective: mtow_kg, variables: [aspect_ratio]}}]
  - request: "Сколько CO2 выбросит самолёт за рейс на 3100 км с коммерческой нагрузкой 12,5 тонны?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1673.866, payload_kg: 12500}}]
  - request: "Stell die Beschleunigungsspannung auf 120 kV und kipp danach den Halter auf minus acht Grad."
    tools: microscope
    calls: [{set_high_tension: {voltage_kv: 120}}, {tilt_stage: {alpha_deg: -8}}]
  - request: "Och samma sak på flygnivå 380?"
    earlier: ["Beräkna motorns TSFC vid Mach 0,77 på flygnivå 320"]
    calls: [{pycycle_run_engine: {mach: 0.77, altitude_ft: 38000}}]
  - request: "Quali sono il Mach e la quota di crociera più economici per una tratta di 950 miglia nautiche?"
    calls: [{best-cruise: {range_nmi: 950}}]
  - request: "Czy przy masie 68 ton i temperaturze o 20 stopni wyższej od ISA wystarczy do startu pas o długości 2300 m?"
    calls: [{field_performance: {weight_kg: 68000, isa_deviation_k: 20}}]
    gates: [{field: takeoff_field_length_m, max: 2300}]
  - request: "Adquiere un espectro de rayos X durante minuto y medio, con corrección de deriva."
    tools: microscope
    calls: [{acquire_spectrum: {exposure_s: 90, drift_correction: true}}]
  - request: "승객 125명을 태우고 맞바람 35노트일 때 최대 항속거리는 얼마인가요?"
    calls: [{payload_range: {num_passengers: 125, headwind_kt: 35}}]
  - request: "この機体の運用空虚重量と重量の内訳を推定してください。"
    calls: [{weights_estimate: {}}]
  - request: "Donne-moi la consommation spécifique du moteur à Mach 0,76 au niveau de vol 340 ; elle ne doit pas dépasser 0,63 par heure."
    calls: [{pycycle_run_engine: {mach: 0.76, altitude_ft: 34000}}]
    gates: [{field: tsfc_per_h, max: 0.63}]
  - request: "Uçağın geometrisini STEP dosyası olarak dışa aktarır mısın?"
    calls: [{tigl_export_geometry: {}}]
  - request: "Combien de carburant bloc faut-il pour un vol de 2 600 km avec 138 passagers et 25 nœuds de vent arrière ?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1403.888, num_passengers: 138, headwind_kt: -25}}]
  - request: "Was macht es beim Blockkraftstoff aus, wenn die Leermasse um 650 kg sinkt?"
    calls: [{what-if: {oew_kg: -650 kg}}]
  - request: "ما مقدار الوقود اللازم لرحلة طولها 1350 ميلاً بحرياً وعلى متنها 144 راكباً؟"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1350, num_passengers: 144}}]
  - request: "マッハ0.79、高度3万6千フィートで、バイパス比を9としたエンジンのTSFCを計算して。"
    calls: [{pycycle_run_engine: {mach: 0.79, altitude_ft: 36000, bpr: 9}}]
  - request: "¿Hasta dónde puede llegar el avión con catorce toneladas de carga de pago?"
    calls: [{payload_range: {payload_kg: 14000}}]
  - request: "载客一百六十人飞两千二百海里，轮挡燃油能不超过十三吨吗？"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 2200, num_passengers: 160}}]
    gates: [{field: block_fuel_kg, max: 13000}]
  - request: "I've a pint riding on the wing sweep being wrong. Find the sweep that gives the least block fuel and settle it."
    calls: [{optimise-aircraft: {objective: block_fuel_kg, variables: [sweep_deg]}}]
  - request: "For once the weather is on our side, 45 knots pushing us along from behind for the whole 2050 nmi. What's the block fuel?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 2050, headwind_kt: -45}}]
  - request: "I went for lunch and have totally lost track of where I parked the stage."
    tools: microscope
    calls: [{get_stage_position: {}}]
  - request: "Stick 128 punters in the back and point her at the horizon. How far can she get?"
    calls: [{payload_range: {num_passengers: 128}}]
  - request: "Blank sheet of paper. The customer is dreaming of a jet with 96 seats that goes 1900 nautical miles. Make the dream come true."
    calls: [{size_aircraft: {num_passengers: 96, design_range_nmi: 1900}}]
  - request: "New here, day 2, be gentle. What bits and bobs are actually plugged into this scope?"
    tools: microscope
    calls: [{list_devices: {}}]
  - request: "Nobody on board is in a hurry and kerosene costs a fortune. How fast and how high should we go on a 1450 nmi leg to sip the least?"
    calls: [{best-cruise: {range_nmi: 1450}}]
  - request: "Nod the nose through a range of angles in the CFD at Mach 0.7 and tell me where lift over drag is happiest."
    calls: [{aoa-sweep: {mach: 0.7}}]
  - request: "Reviewer 2 doesn't believe our drag at Mach 0.74 and 2 degrees alpha is independent of the grid. Do the study that shuts them up."
    calls: [{adaptive-mesh: {mach: 0.74, aoa_deg: 2}}]
  - request: "Table 3 of the sustainability report has a hole in it where the CO2 of a 640 nmi flight should be. A quick estimate will do."
    calls: [{vlm_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 640}}]
  - request: "Run SU2 at Mach 0.82, no wait, sorry, that was last week's case, 0.75, at FL310."
    calls: [{su2_run_aero: {mach: 0.75, altitude_ft: 31000}}]
  - request: "Of all the knobs on this design, which ones does the fuel burn really care about? A league table would be lovely."
    calls: [{sensitivity: {}}]
  - request: "Suppose the structures lot went on a diet and the empty aircraft came out 900 kilos lighter. What's in it for us, fuel-wise?"
    calls: [{what-if: {oew_kg: -900 kg}}]
  - request: "Ah, dispatch just rang, twenty-odd no-shows, so it's really 141 on board. Again please."
    earlier: ["Block fuel for 880 nmi with 164 passengers"]
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 880, num_passengers: 141}}]
  - request: "Sample 7 is graphene and gets shredded if you so much as look at it, so be a dear and bring the gun down to 60 kV."
    tools: microscope
    calls: [{set_high_tension: {voltage_kv: 60}}]
  - request: "We've got 2100 metres of tarmac and then it's sheep. Can she get airborne at 66 tonnes?"
    calls: [{field_performance: {weight_kg: 66000}}]
    gates: [{field: takeoff_field_length_m, max: 2100}]
  - request: "The finance people will have my head if a 1700 nmi trip with 155 souls in the cabin seats drinks more than eleven tonnes block. Do I keep my head?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1700, num_passengers: 155}}]
    gates: [{field: block_fuel_kg, max: 11000}]
  - request: "To cut a long story short, and to increase my chances of leaving by 5, I'd like the vortex lattice L/D at Mach 0.66."
    calls: [{vlm_run_aero: {mach: 0.66}}]
  - request: "Figure 4 needs a glamour shot. HAADF, 2048 pixels, and then I'll leave you in peace."
    tools: microscope
    calls: [{acquire_image: {detector: HAADF, size_px: 2048}}]
  - request: "Those engines look like overkill to me. How small can they get and still have 6 percent in hand at top of climb?"
    calls: [{engine-resize: {target_margin_frac: 0.06}}]
  - request: "Move the stage to the midpoint between (x 120, y -60) and (x 380, y 200), all in microns"
    tools: microscope
    calls: [{move_stage: {x_um: 250, y_um: 70}}]
  - request: "Does the block fuel for 1600 nmi stay within a budget of 12 tonnes less a 15% cut?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1600}}]
    gates: [{field: block_fuel_kg, max: 10200}]
  - request: "Acquire a BF image, scanning at 125,000 pixels per second"
    tools: microscope
    calls: [{acquire_image: {detector: BF, dwell_time_us: 8}}]
  - request: "Engine TSFC at Mach 0.8 and FL350, with nine parts of the air bypassing the core for every one through it"
    calls: [{pycycle_run_engine: {mach: 0.8, altitude_ft: 35000, bpr: 9}}]
  - request: "What is the range with 172 passengers booked, of whom a quarter fail to turn up?"
    calls: [{payload_range: {num_passengers: 129}}]
  - request: "Set the accelerating voltage to two thirds of 300,000 volts"
    tools: microscope
    calls: [{set_high_tension: {voltage_kv: 200}}]
  - request: "Give me the block fuel for 840 nmi, and then for one and a half times that distance"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: [840, 1260]}}]
  - request: "Collect one EDS spectrum for a twelfth of an hour"
    tools: microscope
    calls: [{acquire_spectrum: {exposure_s: 300}}]
  - request: "Use the vortex lattice to get the lift at Mach 0.55 and an angle of attack of a twentieth of a radian"
    calls: [{vlm_run_aero: {mach: 0.55, aoa_deg: 2.864789}}]
  - request: "Design a new jet with 29 rows of six seats and a range of 5000 km"
    calls: [{size_aircraft: {num_passengers: 174, design_range_nmi: 2699.784}}]
  - request: "Block fuel for 1050 nmi with three quarters of an hour of holding and an alternate 250 km away"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1050, hold_min: 45, alternate_nmi: 134.9892}}]
  - request: "Tilt the holder to five evenly spaced angles from -24 to +24 degrees, ends included"
    tools: microscope
    calls: [{tilt_stage: {alpha_deg: [-24, -12, 0, 12, 24]}}]
  - request: "Design the engine for Mach 0.78 at FL340, where each of the 2 engines gives half of a total net thrust of 11,400 lbf"
    calls: [{pycycle_run_engine: {mach: 0.78, altitude_ft: 34000, engine_count: 2, thrust_lbf: 5700}}]
  - request: "Run the CFD at Mach 0.76 at the altitude halfway between FL310 and FL390, trimmed at 85% of 76 tonnes"
    calls: [{su2_run_aero: {mach: 0.76, altitude_ft: 35000, weight_kg: 64600}}]
  - request: "The direct distance is 1400 nmi, but air traffic routing adds 8%. Block fuel for the distance actually flown?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1512}}]
  - request: "Now 4500 ft lower and 0.04 Mach slower"
    earlier: ["Run SU2 at Mach 0.8 and FL370"]
    calls: [{su2_run_aero: {mach: 0.76, altitude_ft: 32500}}]
  - request: "Most economical cruise Mach and altitude for one leg of an out-and-back trip that totals 2500 nmi"
    calls: [{best-cruise: {range_nmi: 1250}}]
  - request: "Take a 512-pixel ADF image in which each pixel spans 0.25 nm"
    tools: microscope
    calls: [{acquire_image: {detector: ADF, size_px: 512, field_of_view_nm: 128}}]
