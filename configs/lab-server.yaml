# A shared machine. Start the solvers' servers, then the swarm:
#   uv run startup_scripts/run_mcp.py --yaml configs/lab-server.yaml
#   uv run startup_scripts/run_llm.py --yaml configs/lab-server.yaml
agent:
  name: agent-mcp-lab
  transport: streamable-http
  http_host: 127.0.0.1 # on any other address, clients must send the token printed at start
  http_port: 8002
  tools_port: 8010
  model: auto # with a large GPU: "gemma4:31b"
  max_steps: 100
  mcp_urls:
    - http://127.0.0.1:8010/geometry/mcp
    - http://127.0.0.1:8010/aero/mcp
    - http://127.0.0.1:8010/engine/mcp
    - http://127.0.0.1:8010/mission/mcp
    - http://127.0.0.1:8010/trajectory/mcp
    - http://127.0.0.1:8010/weights/mcp
  file_roots: ["~/aircraft"] # clients may name files here, and send any other with upload_file
