# From the project's root: docker compose -f deploy/compose.yaml up -d --build
name: roundkeeper

services:
  roundkeeper:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    # Docker restarts on any exit status, so the bot does the backing off itself.
    command: ["--linger"]
    restart: unless-stopped
    env_file: ../.env
    environment:
      DATABASE_PATH: /data/roundkeeper.db
    volumes:
      - fights:/data
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  fights:
