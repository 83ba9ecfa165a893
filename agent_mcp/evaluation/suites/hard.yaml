# Model-labelled requests, written without sight of the planner.
name: hard
requests:
  - request: "Registe uma imagem HAADF com um campo de visão de 1,5 micrómetros e 6 microssegundos por píxel."
    tools: microscope
    calls: [{acquire_image: {detector: HAADF, field_of_view_nm: 1500, dwell_time_us: 6}}]
  - request: "Diseña un avión nuevo de 210 plazas con un alcance de 3200 millas náuticas y una envergadura máxima de 36 metros."
    calls: [{size_aircraft: {num_passengers: 210, design_range_nmi: 3200, max_span_m: 36}}]
  - request: "Fais la mise au point, puis prends une image en fond clair de 1024 pixels."
    tools: microscope
    calls: [{autofocus: {}}, {acquire_image: {detector: BF, size_px: 1024}}]
  - request: "用涡格法算一下马赫数0.62、高度八千米时的静稳定裕度。"
    calls: [{vlm_run_aero: {mach: 0.62, altitude_ft: 26246.72}}]
  - request: "Calcola con SU2 portanza e resistenza a Mach 0,72 con un'incidenza di due gradi e mezzo."
    calls: [{su2_run_aero: {mach: 0.72, aoa_deg: 2.5}}]
  - request: "Установи ток пучка 0,35 наноампера."
    tools: microscope
    calls: [{set_beam_current: {current_pa: 350}}]
  - request: "Welche Startstrecke braucht die Maschine mit 71,5 Tonnen auf einem Flugplatz in 1200 Metern Höhe?"
    calls: [{field_performance: {weight_kg: 71500, airport_altitude_ft: 3937.008}}]
  - request: "鏡筒内の圧力は今どのくらいですか？"
    tools: microscope
    calls: [{read_vacuum: {}}]
  - request: "Qual é o efeito no consumo de combustível de aumentar a envergadura em 7%, num voo de 1800 milhas náuticas?"
    calls: [{what-if: {span_m: +7%, range_nmi: 1800}}]
  - request: "I won't sleep tonight unless I know the column is below 0.0002 Pa. Is it?"
    tools: microscope
    calls: [{read_vacuum: {}}]
    gates: [{field: pressure_pa, max: 0.0002}]
  - request: "If I took the thing apart and put each bit on the bathroom scales, what would the list look like?"
    calls: [{weights_estimate: {}}]
  - request: "What on earth is this speck made of? Give it 45 seconds of counting."
    tools: microscope
    calls: [{acquire_spectrum: {exposure_s: 45}}]
  - request: "how thirsty is the engine per unit of thrust, just the donk on its own, m0.81 fl360, ta"
    calls: [{pycycle_run_engine: {mach: 0.81, altitude_ft: 36000}}]
  - request: "Everything's gone all fuzzy, like I left my glasses at home. Can you sort that out?"
    tools: microscope
    calls: [{autofocus: {}}]
  - request: "Morning! Third coffee, and the review is in room 204. Could you dig me up the block fuel for an 1150 nmi hop?"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1150}}]
  - request: "Our CAD guy keeps hovering at my desk, says he can't do a thing until he has a STEP of the plane."
    calls: [{tigl_export_geometry: {}}]
  - request: "Run SU2 at four evenly spaced Mach numbers from 0.66 to 0.81 inclusive"
    calls: [{su2_run_aero: {mach: [0.66, 0.71, 0.76, 0.81]}}]
  - request: "Vortex-lattice L/D at FL330 flying at 228 m/s, where the speed of sound is 300 m/s"
    calls: [{vlm_run_aero: {mach: 0.76, altitude_ft: 33000}}]
  - request: "Take-off distance with 42 t of empty aircraft, 15.5 t of payload and 11,200 kg of fuel"
    calls: [{field_performance: {weight_kg: 68700}}]
  - request: "TSFC at Mach 0.78 at FL290 and every 3000 ft above that, up to FL380"
    calls: [{pycycle_run_engine: {mach: 0.78, altitude_ft: [29000, 32000, 35000, 38000]}}]
  - request: "Now cut it to a third of that"
    tools: microscope
    earlier: ["Set the beam current to 450 pA"]
    calls: [{set_beam_current: {current_pa: 150}}]
  - request: "Block fuel for 1300 nmi carrying 132 passengers at 105 kg each plus 1.5 tonnes of freight"
    calls: [{su2_run_aero: {}}, {pycycle_run_engine: {}}, {nseg_run_mission: {range_nmi: 1300, payload_kg: 15360}}]
  - request: "How far can it fly with a payload of eight containers of 3500 lb each?"
    calls: [{payload_range: {payload_kg: 12700.59}}]
  - request: "What happens to the block fuel if the wing area grows by an eighth?"
    calls: [{what-if: {wing_area_m2: +12.5%}}]
