# A simulated electron microscope, as a lab's server would list it: descriptions and units, and no
# aliases. As a simulation it has no outside effects, so all but two of its tools are pure.
tools:
  - name: list_devices
    description: List the devices and detectors that are connected to the microscope.
    hints: {pure: true}
  - name: get_stage_position
    description: Read where the sample stage is, with its tilt.
    hints: {pure: true}
  - name: move_stage
    description: Move the sample stage to an absolute position. An axis that is left out stays put.
    hints: {pure: true}
    parameters:
      x_um: {type: number, description: X position, unit: micrometer, minimum: -1000, maximum: 1000}
      y_um: {type: number, description: Y position, unit: micrometer, minimum: -1000, maximum: 1000}
      z_um: {type: number, description: Z height, unit: micrometer, minimum: -300, maximum: 300}
  - name: tilt_stage
    description: Tilt the sample holder.
    hints: {pure: true}
    parameters:
      alpha_deg: {type: number, description: Alpha tilt angle, unit: degree, minimum: -35, maximum: 35}
    required: [alpha_deg]
  - name: set_high_tension
    description: Set the accelerating voltage of the electron gun.
    hints: {pure: true}
    parameters:
      voltage_kv: {type: number, description: Accelerating voltage, unit: kilovolt, minimum: 30, maximum: 300}
    required: [voltage_kv]
  - name: set_beam_current
    description: Set the probe current of the electron beam.
    hints: {pure: true}
    parameters:
      current_pa: {type: number, description: Beam current, unit: picoampere, minimum: 1, maximum: 5000}
    required: [current_pa]
  - name: autofocus
    description: Find the best focus automatically and return the defocus.
    hints: {pure: true, examples: [bring the sample into focus]}
    results:
      defocus_nm: {type: number, label: defocus, unit: nanometer}
  - name: acquire_image
    description: Scan the beam and capture a STEM image.
    hints: {pure: true, examples: [take a picture of the sample, record a micrograph]}
    parameters:
      detector: {type: string, description: The detector to read, enum: [HAADF, BF, ADF]}
      dwell_time_us: {type: number, description: Dwell time per pixel, unit: microsecond, minimum: 0.05, maximum: 1000}
      size_px: {type: integer, description: Image size, unit: pixel, minimum: 64, maximum: 4096}
      field_of_view_nm: {type: number, description: Field of view (FOV), unit: nanometer, minimum: 1, maximum: 100000}
    results:
      signal_to_noise: {type: number, label: signal to noise ratio, aliases: [SNR]}
  - name: acquire_spectrum
    description: Collect an EDS X-ray spectrum, which gives the elemental composition.
    hints: {pure: true, examples: [which elements are in the sample]}
    parameters:
      exposure_s: {type: number, description: Exposure time, unit: second, minimum: 0.01, maximum: 3600}
      drift_correction: {type: boolean, description: Correct for drift while collecting}
    required: [exposure_s]
  - name: read_vacuum
    description: Read the pressure in the column.
    hints: {pure: true}
    results:
      pressure_pa: {type: number, label: column pressure, unit: pascal}
  - name: vent_column
    description: Vent the column to air.
  - name: eject_holder
    description: Unload the sample holder from the microscope.
