@rem Double-click this on Windows to start Sixsides for a class.
@cd /d "%~dp0"
@py -3 run.py serve --class
@pause
